'use strict';

const { originalLocation } = require('../../common/rewriting.js');

/** @typedef {import('../../../engine/hooks').SourceLocation} SourceLocation */

// A bundle can be one line of megabytes.
const LONGEST_LINE = 200;
// Its two bytes, read as UTF-8.
const UTF16_MARK = '\uFFFD\uFFFD';

/** @param {SourceLocation} location */
function excerpt([, , start, end, text]) {
  const from = text.length > LONGEST_LINE ? Math.max(0, start - LONGEST_LINE / 2) : 0;
  const { getStringWidth } = require('internal/util/inspect');
  const indent = text.slice(from, start).replace(/[^\t]+/g, (run) => ' '.repeat(getStringWidth(run)));
  const width = getStringWidth(text.slice(start, Math.min(end, from + LONGEST_LINE)));
  return `${text.slice(from, from + LONGEST_LINE)}\n${indent}${'^'.repeat(Math.max(width, 1))}`;
}

/**
 * File, line and column, over the line itself and a caret.
 * @param {SourceLocation} location
 */
function pointAt(location) {
  const written = originalLocation(location);
  const isUtf16 = written[1] === 1 && written[4].startsWith(UTF16_MARK) && written[4].includes('\0');
  const shown = isUtf16 ? 'The file is saved as UTF-16. Save it as UTF-8.' : excerpt(written);
  return `${written[0]}:${written[1]}:${written[2] + 1}\n${shown}\n`;
}

/**
 * The same with no column, which is the form that Node puts in `error.stack` and that its loader parses.
 * @param {SourceLocation} location
 */
function pointAtAsNodeDoes(location) {
  const written = originalLocation(location);
  return `${written[0]}:${written[1]}\n${written[4]}\n${excerpt(written).split('\n')[1]}\n`;
}

module.exports = { pointAt, pointAtAsNodeDoes };
