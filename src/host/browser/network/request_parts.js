'use strict';

// What XMLHttpRequest and fetch both make of a method, a URL and a body.

const { isArrayBuffer } = require('../../../engine/values.native');
const { implForWrapper } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');

const Blob = internal('idl/Blob');
const FormData = internal('idl/FormData');
const { URLSearchParams } = internal('whatwg-url/webidl2js-wrapper');
const { serializeURL } = internal('whatwg-url');
const { concatTypedArrays } = internal('living/helpers/binary-data');
const { utf8Decode, utf8Encode } = internal('living/helpers/encoding');
const { serializeEntryList } = internal('living/xhr/multipart-form-data');

/** @param {string} text */
const isToken = (text) => /^[\w!#$%&'*+.^`|~-]+$/.test(text);

/**
 * @param {string} method
 * @returns {string | undefined} nothing if it is invalid or forbidden
 */
function normalizeMethod(method) {
  if (!isToken(method) || /^(connect|trace|track)$/i.test(method)) return undefined;
  return /^(delete|get|head|options|post|put)$/i.test(method) ? method.toUpperCase() : method;
}

/**
 * @param {any} window
 * @param {string} text
 * @returns {string | undefined}
 */
function parseRequestUrl(window, text) {
  const url = window._document.encodingParseAURL(text);
  return url === null ? undefined : serializeURL(url);
}

/**
 * https://fetch.spec.whatwg.org/#concept-bodyinit-extract, for all but streams.
 * @param {any} value as the page sees it
 * @returns {{ bytes: Uint8Array, type?: string }}
 */
function extractBody(value) {
  if (isArrayBuffer(value)) return { bytes: new Uint8Array(value).slice() };
  if (ArrayBuffer.isView(value)) return { bytes: concatTypedArrays([value]) };
  if (Blob.is(value)) return { bytes: implForWrapper(value)._bytes, type: value.type || undefined };
  if (FormData.is(value)) {
    const { boundary, outputChunks } = serializeEntryList(implForWrapper(value)._entries);
    return { bytes: concatTypedArrays(outputChunks), type: `multipart/form-data; boundary=${utf8Decode(boundary)}` };
  }
  const type = URLSearchParams.is(value) ? 'application/x-www-form-urlencoded' : 'text/plain';
  return { bytes: utf8Encode(`${value}`.toWellFormed()), type: `${type};charset=UTF-8` };
}

module.exports = { extractBody, isToken, normalizeMethod, parseRequestUrl };
