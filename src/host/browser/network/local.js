'use strict';

// Responses that need no server: the site's files, and data: and blob: URLs.

const { internal } = require('../dom/jsdom.js');
const { addResource, hasResource, readResource } = require('./memory_resources.native');
const { findSiteFile, hasSite, readSiteFile } = require('./network.native');

const parseDataUrl = internal('data-urls');
const { parseURL, percentDecodeString, serializePath } = internal('whatwg-url');
const { utf8DecodeWithoutBOM } = internal('living/helpers/encoding');

// Names under .localhost are reserved, so no real server is hidden by this one.
const SITE_ORIGIN = 'http://gyre.localhost';

/** @type {Record<string, string | undefined>} */
const MEDIA_TYPES = Object.setPrototypeOf(
  {
    css: 'text/css',
    csv: 'text/csv',
    gif: 'image/gif',
    htm: 'text/html',
    html: 'text/html',
    jpeg: 'image/jpeg',
    jpg: 'image/jpeg',
    js: 'text/javascript',
    json: 'application/json',
    mjs: 'text/javascript',
    png: 'image/png',
    svg: 'image/svg+xml',
    wasm: 'application/wasm',
    webp: 'image/webp',
    xhtml: 'application/xhtml+xml',
    xml: 'application/xml',
  },
  null,
);

/**
 * @typedef {object} Head
 * @property {string} url
 * @property {number} status
 * @property {string} statusText
 * @property {[name: string, value: string][]} headers with names in lower case
 * @property {boolean} [redirected]
 */

/** @typedef {{ head: Head, body: Uint8Array }} Whole */

/**
 * @param {string} url
 * @param {Uint8Array} bytes
 */
function serveEntry(url, bytes) {
  addResource(url, 'text/javascript; charset=utf-8', bytes);
}

/**
 * @param {string} url
 * @param {string} type
 * @param {Uint8Array} body
 * @returns {Whole}
 */
function found(url, type, body) {
  /** @type {Head['headers']} */
  const headers = [
    ['content-length', `${body.length}`],
    ['content-type', type],
  ];
  return { head: { url, status: 200, statusText: 'OK', headers }, body };
}

/** @type {(url: string) => string} */
const sitePathOf = (url) => utf8DecodeWithoutBOM(percentDecodeString(serializePath(parseURL(url))));

/**
 * @param {string} url
 * @param {string} path of the file that the site has for it
 * @param {ArrayBuffer | undefined} content
 * @returns {Whole}
 */
function siteResponse(url, path, content) {
  if (!content) return { head: { url, status: 404, statusText: 'Not Found', headers: [] }, body: new Uint8Array() };
  const type = MEDIA_TYPES[path.slice(path.lastIndexOf('.') + 1).toLowerCase()] ?? 'text/plain';
  return found(url, /^text\/|json$/.test(type) ? `${type}; charset=utf-8` : type, new Uint8Array(content));
}

/** @param {string} url */
function readFromSite(url) {
  const path = findSiteFile(sitePathOf(url));
  return siteResponse(url, path, readSiteFile(path));
}

/** @param {string} url */
const isOnSite = (url) => url.startsWith(`${SITE_ORIGIN}/`);

/** @param {string} url */
const isRemote = (url) => /^https?:/.test(url) && !isOnSite(url);

/** @param {string} url */
const needsNetworkProcess = (url) => isOnSite(url) && !hasResource(url) && !hasSite();

/**
 * The site answers every method as it answers GET.
 * @param {string} url not remote, and with no fragment
 * @returns {Whole | string} or the reason for a network error
 */
function respondLocally(url) {
  const resource = readResource(url);
  if (resource) return found(url, resource[0], new Uint8Array(resource[1]));
  if (isOnSite(url)) return readFromSite(url);
  if (url.startsWith('blob:')) return 'no blob has this URL';
  if (!url.startsWith('data:')) return 'a page cannot load URLs of this scheme';
  const data = parseDataUrl(url);
  return data ? found(url, `${data.mimeType}`, data.body) : 'the URL is malformed';
}

/**
 * Shows the site's URLs as the paths that the user knows.
 * @param {string} text
 */
function withSitePaths(text) {
  return text.replace(new RegExp(`${SITE_ORIGIN}/([^\\s:?#]*)`, 'g'), (_, path) =>
    utf8DecodeWithoutBOM(percentDecodeString(path || '/')),
  );
}

module.exports = {
  SITE_ORIGIN,
  isOnSite,
  isRemote,
  needsNetworkProcess,
  respondLocally,
  serveEntry,
  sitePathOf,
  siteResponse,
  withSitePaths,
};
