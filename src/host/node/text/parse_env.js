'use strict';

// The .env format, as Node reads it.

// A name, and then a value in quotes, which may span lines, or a bare one, which a comment may follow.
const ASSIGNMENT = /^[ \t]*(?:export )?([^\s#=][^=\n]*)=[ \t]*(?:(["'`])([\s\S]*?)\2|(["'`].*)|([^#\n]*))/gm;

/** @param {string} text */
function parseEnv(text) {
  /** @type {Map<string, string>} */
  const variables = new Map();
  for (const [, name, quote, quoted, unclosed, bare] of text.replaceAll('\r', '').matchAll(ASSIGNMENT)) {
    variables.set(name.trim(), quote === '"' ? quoted.replaceAll('\\n', '\n') : (quoted ?? unclosed ?? bare.trim()));
  }
  const sorted = [...variables].sort(([left], [right]) => (left < right ? -1 : 1));
  return Object.setPrototypeOf(Object.fromEntries(sorted), null);
}

function loadEnvFile(path = '.env') {
  const { env } = require('../realm/process_object.js').process;
  for (const [name, value] of Object.entries(parseEnv(require('fs').readFileSync(path, 'utf8')))) env[name] ??= value;
}

module.exports = { loadEnvFile, parseEnv };
