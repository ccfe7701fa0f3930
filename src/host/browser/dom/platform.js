'use strict';

// UTF-8, base64 and randomness, which jsdom expects from Node.

const { decode, encode, isUtf8, utf8Length } = require('../../common/bytes.native');
const encodings = require('../../common/encodings.js');
const { fillRandomly } = require('../../common/random.native');

class Utf8Encoder {
  /** @param {string} text */
  encode(text) {
    const bytes = new Uint8Array(utf8Length(text));
    encode(text, bytes, 0, bytes.length, encodings.utf8);
    return bytes;
  }
}

class Utf8Decoder {
  #options;

  /**
   * @param {'utf-8'} _label
   * @param {{ fatal?: boolean, ignoreBOM?: boolean }} options
   */
  constructor(_label, options) {
    this.#options = options;
  }

  /** @param {Uint8Array} bytes */
  decode(bytes) {
    if (this.#options.fatal && !isUtf8(bytes)) throw new TypeError('Not UTF-8');
    const skipsMark = !this.#options.ignoreBOM && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    return decode(bytes, skipsMark ? 3 : 0, bytes.byteLength, encodings.utf8);
  }
}

/**
 * @param {string} text
 * @param {number} from
 * @param {number} to
 */
function recode(text, from, to) {
  const bytes = new Uint8Array(text.length);
  return decode(bytes, 0, encode(text, bytes, 0, bytes.length, from), to);
}

/**
 * https://infra.spec.whatwg.org/#forgiving-base64-decode
 * @param {unknown} value
 */
function atob(value) {
  const compact = `${value}`.replace(/[\t\n\f\r ]/g, '');
  const digits = compact.length % 4 === 0 ? compact.replace(/==?$/, '') : compact;
  if (digits.length % 4 === 1 || /[^A-Za-z0-9+/]/.test(digits)) throw new RangeError('Not base64');
  return recode(digits, encodings.base64, encodings.latin1);
}

/** @param {unknown} value */
function btoa(value) {
  const text = `${value}`;
  if (/[\u0100-\uffff]/.test(text)) throw new RangeError('Not Latin-1');
  return recode(text, encodings.latin1, encodings.base64);
}

/** @param {ArrayBufferView} view */
function randomFillSync(view) {
  if (!fillRandomly(view)) throw new Error('The system gave no random bytes');
}

/** RFC 9562, version 4. */
function randomUUID() {
  const bytes = new Uint8Array(16);
  randomFillSync(bytes);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return decode(bytes, 0, bytes.length, encodings.hex).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

module.exports = { Utf8Decoder, Utf8Encoder, atob, btoa, randomFillSync, randomUUID };
