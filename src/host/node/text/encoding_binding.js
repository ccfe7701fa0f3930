'use strict';

// UTF-8 for TextEncoder and TextDecoder, and host names for the legacy URL parser.

const bytes = require('../../common/bytes.native');
const { utf8 } = require('../../common/encodings.js');
const { idnaToAscii, idnaToUnicode } = require('../../common/url.native');
const { checkedBytes, invalidData } = require('./decoder_input.js');

const encodeIntoResults = new Uint32Array(2);

module.exports = {
  encodeIntoResults,
  toASCII: idnaToAscii,
  toUnicode: idnaToUnicode,

  /** @type {(text: string, target: Uint8Array) => void} */
  encodeInto: (text, target) => encodeIntoResults.set(bytes.encodeUtf8Prefix(text, target)),

  /** @param {string} text */
  encodeUtf8String(text) {
    const encoded = new Uint8Array(bytes.allocateUninitialized(bytes.utf8Length(text)));
    bytes.encode(text, encoded, 0, encoded.length, utf8);
    return encoded;
  },

  /** @type {(input: unknown, keepByteOrderMark: unknown, fatal: boolean) => string} */
  decodeUTF8(input, keepByteOrderMark, fatal) {
    const source = checkedBytes(input);
    if (fatal && !bytes.isUtf8(source)) throw invalidData('utf-8');
    const text = bytes.decode(source, 0, source.byteLength, utf8);
    return !keepByteOrderMark && text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
  },
};
