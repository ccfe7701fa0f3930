'use strict';

// Holds back the bytes of a character that a chunk cuts in two. The library owns the state, a small Buffer.

const bytes = require('../../common/bytes.native');
const encodings = require('../../common/encodings.js');

const MISSING = 4;
const HELD = 5;
const ENCODING = 6;

/** @typedef {(chunk: Uint8Array) => [held: number, missing: number]} TailRule */

/** @type {TailRule} */
function utf8Tail(chunk) {
  for (let held = 1; held <= 3 && held <= chunk.length; held++) {
    const byte = chunk[chunk.length - held];
    if ((byte & 0xc0) === 0x80) continue;
    const size = Math.clz32(~byte << 24);
    return size > held && size <= 4 ? [held, size - held] : [0, 0];
  }
  return [0, 0];
}

/** @type {TailRule} */
function utf16Tail(chunk) {
  const odd = chunk.length % 2;
  const endsInHighSurrogate = (chunk[chunk.length - odd - 1] & 0xfc) === 0xd8;
  return endsInHighSurrogate ? [2 + odd, 2 - odd] : [odd, odd];
}

/** @type {TailRule} */
const base64Tail = ({ length }) => [length % 3, (3 - (length % 3)) % 3];

/** @type {Record<number, TailRule | undefined>} */
const TAIL_RULES = {
  [encodings.utf8]: utf8Tail,
  [encodings.utf16le]: utf16Tail,
  [encodings.base64]: base64Tail,
  [encodings.base64url]: base64Tail,
};

/**
 * @param {Uint8Array} state
 * @param {ArrayBufferView} view
 */
function decode(state, view) {
  const encoding = state[ENCODING];
  const tailOf = TAIL_RULES[encoding];
  if (tailOf === undefined) return bytes.decode(view, 0, view.byteLength, encoding);

  let chunk = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  if (state[HELD] > 0) {
    chunk = new Uint8Array(bytes.allocateUninitialized(state[HELD] + view.byteLength));
    bytes.move(state, 0, chunk, 0, state[HELD]);
    bytes.move(view, 0, chunk, state[HELD], view.byteLength);
  }
  const [held, missing] = tailOf(chunk);
  for (let i = 0; i < held; i++) state[i] = chunk[chunk.length - held + i];
  state[HELD] = held;
  state[MISSING] = missing;
  return bytes.decode(chunk, 0, chunk.length - held, encoding);
}

/** @param {Uint8Array} state */
function flush(state) {
  const text = bytes.decode(state, 0, state[HELD], state[ENCODING]);
  state[HELD] = state[MISSING] = 0;
  return text;
}

module.exports = {
  encodings: Object.keys(encodings),
  kIncompleteCharactersStart: 0,
  kIncompleteCharactersEnd: 4,
  kMissingBytes: MISSING,
  kBufferedBytes: HELD,
  kEncodingField: ENCODING,
  kNumFields: 7,
  kSize: 7,
  decode,
  flush,
};
