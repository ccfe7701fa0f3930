'use strict';
// A rewrite only inserts text, and a comment before each insertion gives its length. Rewritten code, or any function
// cut out of it, therefore holds all that is needed to get back to what was written.

const { indexOf, slice } = require('./built_ins.js');

// The space keeps a preceding slash from making a line comment. The control character keeps typed text from matching.
const OPEN = ' /*\x1fgyre';
const CLOSE = '*/';

/** @typedef {{ start: number, end: number }} Span */

/** @param {string} text */
function markInsertion(text) {
  if (/[\n\r\u2028\u2029]/.test(text)) throw new RangeError(`An insertion must not move lines: ${text}`);
  return text && `${OPEN}${text.length}${CLOSE}${text}`;
}

/**
 * @param {string} code
 * @returns {Span[]} Every insertion with its comment, in order.
 */
function findInsertions(code) {
  /** @type {Span[]} */
  const spans = [];
  let start = indexOf(code, OPEN);
  while (start !== -1) {
    let end = start + OPEN.length;
    let length = 0;
    while (code[end] >= '0' && code[end] <= '9') length = length * 10 + +code[end++];
    if (length > 0 && slice(code, end, end + CLOSE.length) === CLOSE) {
      end += CLOSE.length + length;
      spans[spans.length] = { start, end };
    }
    start = indexOf(code, OPEN, end);
  }
  return spans;
}

/** @param {string} code */
function removeInsertions(code) {
  const spans = findInsertions(code);
  let written = '';
  let from = 0;
  for (let i = 0; i < spans.length; i++) {
    written += slice(code, from, spans[i].start);
    from = spans[i].end;
  }
  return written + slice(code, from);
}

module.exports = { findInsertions, markInsertion, removeInsertions };
