'use strict';

// The .env format, as Node reads it.

// A name, and then a value in quotes, which may span lines, or a bare one, which a comment may follow.
const ASSIGNMENT =
  /(?:^|\n)[ \t]*(?:export +)?([^ \t\n#=][^=\n]*)=[ \t]*(?:(["'`])([\s\S]*?)\2|(["'`][^\n]*)|([^#\n]*))/g;

/** @param {string} text */
const trimEnd = (text) => text.replace(/(?<![ \t])[ \t]+$/, '');

/** @param {string} text */
function parseEnv(text) {
  /** @type {Map<string, string>} */
  const variables = new Map();
  // DEVIATION(gyre): Node takes a byte order mark for part of the first name.
  const lines = text.replace(/^\uFEFF|\r/g, '');
  for (const [, name, quote, quoted, unclosed, bare] of lines.matchAll(ASSIGNMENT)) {
    variables.set(
      trimEnd(name),
      quote === '"' ? quoted.replaceAll('\\n', '\n') : (quoted ?? unclosed ?? trimEnd(bare)),
    );
  }
  const sorted = [...variables].sort(([left], [right]) => (left < right ? -1 : 1));
  return Object.setPrototypeOf(Object.fromEntries(sorted), null);
}

function loadEnvFile(path = '.env') {
  const { env } = require('../realm/process_object.js').process;
  for (const [name, value] of Object.entries(parseEnv(require('fs').readFileSync(path, 'utf8')))) env[name] ??= value;
}

module.exports = { loadEnvFile, parseEnv };
