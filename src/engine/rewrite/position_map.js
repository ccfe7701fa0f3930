'use strict';

const { slice } = require('./built_ins.js');
const { findInsertions, removeInsertions } = require('./insertions.js');

/** @typedef {import('./insertions.js').Span} Span */

/** Maps positions in rewritten code to the source as written. Lines count from 1, columns and offsets from 0. */
class PositionMap {
  #code;
  /** @type {{ lines: Span[], insertions: Span[], insertedBefore: number[] } | undefined} */
  #cachedTables;

  /** @param {string} code */
  constructor(code) {
    this.#code = code;
  }

  /**
   * An offset inside an insertion maps to the place where it was inserted.
   * @param {number} offset
   */
  offset(offset) {
    const { insertions, insertedBefore } = this.#tables;
    let low = 0;
    let high = insertions.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (insertions[middle].end <= offset) low = middle + 1;
      else high = middle;
    }
    const isInside = low < insertions.length && insertions[low].start < offset;
    return (isInside ? insertions[low].start : offset) - insertedBefore[low];
  }

  /**
   * @param {number} line
   * @param {number} column
   */
  column(line, column) {
    const span = this.#tables.lines[line - 1];
    return span ? this.offset(span.start + column) - this.offset(span.start) : column;
  }

  /** @param {number} line */
  sourceLine(line) {
    const span = this.#tables.lines[line - 1];
    return span ? removeInsertions(slice(this.#code, span.start, span.end)) : undefined;
  }

  // Built on first use, since most files never appear in a stack trace.
  get #tables() {
    if (!this.#cachedTables) {
      const insertions = findInsertions(this.#code);
      const insertedBefore = [0];
      for (let i = 0; i < insertions.length; i++) {
        insertedBefore[i + 1] = insertedBefore[i] + insertions[i].end - insertions[i].start;
      }
      this.#cachedTables = { lines: findLines(this.#code), insertions, insertedBefore };
    }
    return this.#cachedTables;
  }
}

/** @param {string} code */
function findLines(code) {
  /** @type {Span[]} */
  const lines = [];
  let start = 0;
  for (let end = 0; end < code.length; end++) {
    const character = code[end];
    if (character !== '\n' && character !== '\r' && character !== '\u2028' && character !== '\u2029') continue;
    lines[lines.length] = { start, end };
    if (character === '\r' && code[end + 1] === '\n') end++;
    start = end + 1;
  }
  lines[lines.length] = { start, end: code.length };
  return lines;
}

module.exports = { PositionMap };
