'use strict';
// Some of V8's error messages quote a function's source, which has probes in it. The quote is cut short, so the function
// is found by how it starts. Its first insertion holds a number that no other has.

const { isNativeError } = require('../values.native');
const { getOwnPropertyDescriptor, hasOwn, indexOf, slice } = require('./built_ins.js');
const { PositionMap } = require('./position_map.js');
const { findInsertions, removeInsertions } = require('./insertions.js');

/** @typedef {import('./insertions.js').Span} Span */

// Source: V8's Object::NoSideEffectsToMaybeString.
const LONGEST_QUOTE = 128;
const HEAD = 111;
const GAP = '...<omitted>...';
const TAIL = 2;

/** @type {{ code: string, functions: Span[] }[]} */
const scripts = [];

/**
 * @param {string} code
 * @param {Span[]} functions and classes, in the source as written
 */
function rememberFunctions(code, functions) {
  if (functions.length > 0) scripts[scripts.length] = { code, functions };
}

/** @param {string} head of a rewritten function */
function findAsWritten(head) {
  if (findInsertions(head).length === 0) return undefined;
  for (let i = 0; i < scripts.length; i++) {
    const { code, functions } = scripts[i];
    const offset = indexOf(code, head);
    if (offset === -1) continue;
    const start = new PositionMap(code).offset(offset);
    // A method's text starts before its node does.
    let nearest = { start: Infinity, end: start };
    for (let j = 0; j < functions.length; j++) {
      if (functions[j].start >= start && functions[j].start < nearest.start) nearest = functions[j];
    }
    return slice(removeInsertions(code), start, nearest.end);
  }
  return undefined;
}

/** @param {string} message */
function restoreMessage(message) {
  let restored = '';
  let from = 0;
  for (let gap = indexOf(message, GAP, HEAD); gap !== -1; gap = indexOf(message, GAP, gap + HEAD)) {
    const text = findAsWritten(slice(message, gap - HEAD, gap));
    if (!text) continue;
    restored += slice(message, from, gap - HEAD);
    restored += text.length > LONGEST_QUOTE ? slice(text, 0, HEAD) + GAP + slice(text, -TAIL) : text;
    from = gap + GAP.length + TAIL;
  }
  return restored + slice(message, from);
}

/** @param {any} error anything that was thrown */
function restoreError(error) {
  const own = isNativeError(error) && getOwnPropertyDescriptor(error, 'message');
  if (own && hasOwn(own, 'value') && own.writable && typeof own.value === 'string') {
    error.message = restoreMessage(own.value);
  }
  return error;
}

module.exports = { rememberFunctions, restoreError, restoreMessage };
