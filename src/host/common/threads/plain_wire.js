'use strict';

// Small trees of plain data cross threads in a form that takes a fifth of the time of V8's own.

const { decode } = require('../bytes.native');
const { utf16le } = require('../encodings.js');
const { plainBuffer } = require('./post_office.native');

const { isArray } = Array;
const { keys } = Object;

const [INTEGER, NUMBER, STRING, ARRAY, OBJECT, FIRST_CONSTANT] = [0, 1, 2, 3, 4, 5];
const CONSTANTS = [undefined, null, false, true];
const LONGEST_STRING = 256;
const DOES_NOT_FIT = -1;

/** The thread's one buffer, which a snapshot cannot hold. */
let view = new DataView(new ArrayBuffer(0));
// Each value's own bytes fit once this much is left.
let lastStart = 0;
let position = 0;

/** @type {string[]} Names and tags repeat, and a known string is quicker to get and to use as a key. */
const recentStrings = new Array(256).fill('');

function begin() {
  position = 0;
  if (lastStart > 0) return;
  view = new DataView(plainBuffer());
  lastStart = view.byteLength - 2 * LONGEST_STRING - 16;
}

/** @type {(tag: number, size: number) => void} */
function writeHead(tag, size) {
  view.setUint16(position, (size << 4) | tag, true);
  position += 2;
}

/** @param {string} text */
function writeString(text) {
  if (text.length > LONGEST_STRING || position > lastStart) return false;
  writeHead(STRING, text.length);
  const start = position;
  let hash = 0;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    view.setUint16(start + 2 + 2 * i, unit, true);
    hash = (hash * 31 + unit) & 255;
  }
  view.setUint16(start, hash, true);
  position = start + 2 + 2 * text.length;
  return true;
}

/** @param {number} number */
function writeNumber(number) {
  const isInteger = (number | 0) === number && !Object.is(number, -0);
  writeHead(isInteger ? INTEGER : NUMBER, 0);
  if (isInteger) view.setInt32(position, number, true);
  else view.setFloat64(position, number, true);
  position += isInteger ? 4 : 8;
  return true;
}

/** @param {any} object */
function writeObject(object) {
  const names = keys(object);
  const count = names.length;
  const isList = isArray(object);
  // An array with holes or with other properties is left to V8.
  if (count >= 2 ** 12 || (isList && (count !== object.length || (count > 0 && names[count - 1] !== `${count - 1}`))))
    return false;
  writeHead(isList ? ARRAY : OBJECT, count);
  for (let i = 0; i < count; i++) {
    if (!(isList ? writeValue(object[i]) : writeString(names[i]) && writeValue(object[names[i]]))) return false;
  }
  return true;
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function writeValue(value) {
  if (position > lastStart || typeof value === 'bigint') return false;
  if (typeof value === 'number') return writeNumber(value);
  if (typeof value === 'string') return writeString(value);
  if (typeof value === 'object' && value !== null) return writeObject(value);
  writeHead(FIRST_CONSTANT + CONSTANTS.indexOf(/** @type {boolean} */ (value)), 0);
  return true;
}

/** @param {number} length */
function readString(length) {
  const hash = view.getUint16(position, true);
  const start = position + 2;
  position = start + 2 * length;
  const recent = recentStrings[hash];
  let same = 0;
  if (recent.length === length)
    while (same < length && recent.charCodeAt(same) === view.getUint16(start + 2 * same, true)) same++;
  if (same !== length || recent.length !== length) recentStrings[hash] = decode(view, start, position, utf16le);
  return recentStrings[hash];
}

/** @returns {any} */
function readValue() {
  const head = view.getUint16(position, true);
  const tag = head & 15;
  const size = head >> 4;
  position += 2;
  if (tag === STRING) return readString(size);
  if (tag === INTEGER) {
    position += 4;
    return view.getInt32(position - 4, true);
  }
  if (tag === NUMBER) {
    position += 8;
    return view.getFloat64(position - 8, true);
  }
  if (tag >= FIRST_CONSTANT) return CONSTANTS[tag - FIRST_CONSTANT];
  /** @type {any} */
  const object = tag === ARRAY ? [] : {};
  for (let i = 0; i < size; i++) {
    const name = tag === ARRAY ? i : readValue();
    const value = readValue();
    // Assigning to an inherited name could run a setter.
    if (name in object)
      Object.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
    else object[name] = value;
  }
  return object;
}

/**
 * Returns the number of bytes written to the buffer, or DOES_NOT_FIT.
 * @param {unknown} value one that `isPlain`
 */
function writePlain(value) {
  begin();
  return writeValue(value) ? position : DOES_NOT_FIT;
}

function readPlain() {
  begin();
  return readValue();
}

module.exports = { DOES_NOT_FIT, readPlain, writePlain };
