'use strict';

// Buffer's indexOf and lastIndexOf. Source: src/node_buffer.cc, IndexOfOffset.

const { find } = require('../../common/bytes.native');
const encodings = require('../../common/encodings.js');

const encodingNames = Object.keys(encodings);

/** @type {(buffer: Uint8Array, needle: Uint8Array, offset: number, encoding: number, forward: boolean, end?: number) => number} */
function indexOfBuffer(buffer, needle, offset, encoding, forward, end = buffer.byteLength) {
  const size = buffer.byteLength;
  const limit = Math.max(0, Math.min(Math.trunc(end), size));
  const fromStart = offset < 0 ? Math.trunc(offset) + size : Math.trunc(offset);
  let from = Math.max(0, Math.min(fromStart, limit));
  if (needle.byteLength === 0) return from;
  if (!forward && fromStart < 0) return -1;

  const haystack = limit === size ? buffer : new Uint8Array(buffer.buffer, buffer.byteOffset, limit);
  if (encoding !== encodings.utf16le) return find(haystack, needle, from, forward);

  // Only whole code units match.
  if (needle.byteLength < 2) return -1;
  const units = new Uint8Array(needle.buffer, needle.byteOffset, needle.byteLength - (needle.byteLength % 2));
  from -= from % 2;
  for (;;) {
    const found = find(haystack, units, from, forward);
    if (found < 0 || found % 2 === 0) return found;
    from = forward ? found + 1 : found - 1;
  }
}

/** @type {(buffer: Uint8Array, text: string, offset: number, encoding: number, forward: boolean, end?: number) => number} */
function indexOfString(buffer, text, offset, encoding, forward, end) {
  return indexOfBuffer(
    buffer,
    require('buffer').Buffer.from(text, encodingNames[encoding]),
    offset,
    encoding,
    forward,
    end,
  );
}

const oneByte = new Uint8Array(1);

/** @type {(buffer: Uint8Array, byte: number, offset: number, forward: boolean, end?: number) => number} */
function indexOfNumber(buffer, byte, offset, forward, end) {
  oneByte[0] = byte;
  return indexOfBuffer(buffer, oneByte, offset, encodings.latin1, forward, end);
}

module.exports = { indexOfBuffer, indexOfNumber, indexOfString };
