'use strict';

const { setDetachKey } = require('../../../engine/structured_clone.native');
const bytes = require('../../common/bytes.native');
const encodings = require('../../common/encodings.js');
const { bufferLimits } = require('../realm/facts.generated');
const { indexOfBuffer, indexOfNumber, indexOfString } = require('./buffer_search.js');

const { decode, encode } = bytes;
const { min, trunc } = Math;
const fillWithByte = Function.prototype.call.bind(Uint8Array.prototype.fill);

/** @type {(index: unknown, fallback: number) => number} */
const indexOr = (index, fallback) => (index === undefined ? fallback : trunc(Number(index)) || 0);

/** @param {string} [name] */
function outOfBounds(name) {
  return new (require('internal/errors').codes.ERR_BUFFER_OUT_OF_BOUNDS)(name);
}

/** @type {(encoding: number) => (buffer: Uint8Array, start?: number, end?: number) => string} */
const slicer = (encoding) => (buffer, start, end) => {
  const from = indexOr(start, 0);
  const to = indexOr(end, buffer.byteLength);
  return from >= 0 && from >= to ? '' : decode(buffer, from, to, encoding);
};

/** @type {(encoding: number) => (buffer: Uint8Array, text: string, offset?: number, length?: number) => number} */
const writer = (encoding) => (buffer, text, offset, length) => {
  const from = indexOr(offset, 0);
  if (from > buffer.byteLength) throw outOfBounds('offset');
  return encode(text, buffer, from, min(from + indexOr(length, buffer.byteLength), buffer.byteLength), encoding);
};

/**
 * @type {(buffer: Uint8Array, value: any, start: number, end: number, encoding?: string) => number | undefined}
 * Returns -1 for an empty pattern and -2 for a range out of bounds.
 */
function fill(buffer, value, start, end, encoding) {
  if (start > end || end > buffer.byteLength) return -2;
  if (typeof value !== 'string' && !ArrayBuffer.isView(value)) return void fillWithByte(buffer, value, start, end);
  const pattern = typeof value === 'string' ? require('buffer').Buffer.from(value, encoding) : value;
  if (pattern.byteLength === 0) return start === end ? undefined : -1;
  bytes.move(pattern, 0, buffer, start, min(pattern.byteLength, end - start));
  for (let filled = pattern.byteLength; filled < end - start; filled *= 2) {
    bytes.move(buffer, start, buffer, start + filled, min(filled, end - start - filled));
  }
}

/** @type {(view: Uint8Array, start: number, end: number) => Uint8Array} */
function range(view, start, end) {
  if (start > view.byteLength) throw outOfBounds();
  return new Uint8Array(view.buffer, view.byteOffset + start, min(end, view.byteLength) - start);
}

/** @type {(check: (input: any) => boolean) => (input: any) => boolean} */
const unlessDetached = (check) => (input) => {
  if ((input.buffer ?? input).detached)
    throw new (require('internal/errors').codes.ERR_INVALID_STATE)('Cannot validate on a detached buffer');
  return check(input);
};

/** @type {(width: number) => (buffer: Uint8Array) => Uint8Array} */
const swapper = (width) => (buffer) => {
  bytes.reverseGroups(buffer, width);
  return buffer;
};

module.exports = {
  ...bufferLimits,
  asciiSlice: slicer(encodings.ascii),
  base64Slice: slicer(encodings.base64),
  base64urlSlice: slicer(encodings.base64url),
  hexSlice: slicer(encodings.hex),
  latin1Slice: slicer(encodings.latin1),
  ucs2Slice: slicer(encodings.utf16le),
  utf8Slice: slicer(encodings.utf8),
  asciiWriteStatic: writer(encodings.ascii),
  base64Write: writer(encodings.base64),
  base64urlWrite: writer(encodings.base64url),
  hexWrite: writer(encodings.hex),
  latin1WriteStatic: writer(encodings.latin1),
  ucs2Write: writer(encodings.utf16le),
  utf8WriteStatic: writer(encodings.utf8),
  byteLengthUtf8: bytes.utf8Length,
  isUtf8: unlessDetached(bytes.isUtf8),
  isAscii: unlessDetached(bytes.isAscii),
  createUnsafeArrayBuffer: bytes.allocateUninitialized,
  arrayBufferAlignedOffset: bytes.alignedOffset,
  compare: bytes.compare,
  fill,
  indexOfBuffer,
  indexOfNumber,
  indexOfString,
  setDetachKey,
  // No native makes a Buffer.
  setBufferPrototype() {},

  /** @type {(source: Uint8Array, target: Uint8Array, targetStart: number, sourceStart: number, targetEnd: number, sourceEnd: number) => number} */
  compareOffset: (source, target, targetStart, sourceStart, targetEnd, sourceEnd) =>
    bytes.compare(range(source, sourceStart, sourceEnd), range(target, targetStart, targetEnd)),

  /** @type {(source: Uint8Array, target: Uint8Array, targetStart: number, sourceStart: number, size: number) => number} */
  copy(source, target, targetStart, sourceStart, size) {
    bytes.move(source, sourceStart, target, targetStart, size);
    return size;
  },

  /** @type {(target: ArrayBuffer, targetStart: number, source: ArrayBuffer, sourceStart: number, size: number) => void} */
  copyArrayBuffer: (target, targetStart, source, sourceStart, size) =>
    bytes.move(source, sourceStart, target, targetStart, size),

  swap16: swapper(2),
  swap32: swapper(4),
  swap64: swapper(8),

  /** @param {string} text @returns {string | number} -1 for a stray character at the end, -2 for an invalid one */
  atob(text) {
    try {
      const decoded = Uint8Array.fromBase64(text);
      return decode(decoded, 0, decoded.length, encodings.latin1);
    } catch {
      return /[^A-Za-z0-9+/\t\n\f\r ]/.test(text) ? -2 : -1;
    }
  },

  /** @param {string} text @returns {string | number} -1 if a character is not a byte */
  btoa: (text) =>
    /[\u0100-\uffff]/.test(text) ? -1 : require('buffer').Buffer.from(text, 'latin1').toString('base64'),
};
