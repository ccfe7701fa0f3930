'use strict';

// Most messages are small trees of plain data, which are far quicker to copy than to serialize.

const { isOrdinaryObject, isProxy } = require('../../engine/values.native');

const { getOwnPropertyDescriptor, keys } = Object;
const { isArray } = Array;

const NOT_PLAIN = Symbol('not plain');
const MOST_OBJECTS = 32;
const LONGEST_ARRAY = 64;

/** @type {unknown[]} */
const seen = new Array(MOST_OBJECTS).fill(undefined);
let seenCount = 0;
let isOnlyLooking = false;

/**
 * Runs none of the program's code, so giving up halfway leaves no trace.
 * @param {unknown} value
 * @param {symbol} hostBrand
 * @returns {unknown} the structured clone of `value`, or NOT_PLAIN
 */
function copyPlain(value, hostBrand) {
  const copy = copyValue(value, hostBrand);
  while (seenCount > 0) seen[--seenCount] = undefined;
  return copy;
}

/** @type {(value: unknown, hostBrand: symbol) => boolean} whether `copyPlain` would succeed, but for inherited names */
function isPlain(value, hostBrand) {
  isOnlyLooking = true;
  try {
    return copyPlain(value, hostBrand) !== NOT_PLAIN;
  } finally {
    isOnlyLooking = false;
  }
}

/**
 * @param {any} value
 * @param {symbol} hostBrand
 * @returns {unknown}
 */
function copyValue(value, hostBrand) {
  if (typeof value !== 'object' || value === null) {
    return typeof value === 'function' || typeof value === 'symbol' ? NOT_PLAIN : value;
  }
  if (!isFirstVisit(value)) return NOT_PLAIN;
  if (isOrdinaryObject(value)) {
    return value[hostBrand] === undefined ? copyProperties(value, {}, hostBrand) : NOT_PLAIN;
  }
  if (isProxy(value) || !isArray(value) || value.length > LONGEST_ARRAY) return NOT_PLAIN;
  const copy = copyProperties(value, [], hostBrand);
  if (copy !== NOT_PLAIN && !isOnlyLooking) copy.length = value.length;
  return copy;
}

/** @param {object} value */
function isFirstVisit(value) {
  for (let i = 0; i < seenCount; i++) if (seen[i] === value) return false;
  if (seenCount === MOST_OBJECTS) return false;
  seen[seenCount++] = value;
  return true;
}

/**
 * @param {object} source
 * @param {any} copy
 * @param {symbol} hostBrand
 */
function copyProperties(source, copy, hostBrand) {
  const names = keys(source);
  for (let i = 0; i < names.length; i++) {
    const name = names[i];
    const descriptor = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(source, name));
    // Assigning to an inherited name, such as __proto__, could run a setter.
    if (descriptor.writable === undefined || (!isOnlyLooking && name in copy)) return NOT_PLAIN;
    const value = copyValue(descriptor.value, hostBrand);
    if (value === NOT_PLAIN) return NOT_PLAIN;
    if (!isOnlyLooking) copy[name] = value;
  }
  return copy;
}

module.exports = { NOT_PLAIN, copyPlain, isPlain };
