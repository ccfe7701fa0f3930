'use strict';

// Compiling a page's source, and running classic scripts.

const { inlineScriptName, invoke } = require('../window/errors.js');

/** @typedef {import('../window/realm.js').Realm} Realm */

/**
 * @typedef {object} Source
 * @property {string} text
 * @property {string} url
 * @property {[line: number, column: number]} [start] where an inline script begins in its file, from 0
 * @property {string} [head] one line of code that goes before the text, and is not in the file
 */

/** @type {WeakMap<symbol, { realm: Realm, baseUrl: string }>} what `import()` needs to know of its caller */
const referrers = new WeakMap();

/**
 * @param {Realm} realm
 * @param {Source} source
 */
const baseUrlOf = (realm, { url, start }) => (start ? realm.window._document.baseURLSerialized() : url);

/**
 * @param {Realm} realm
 * @param {Source} source
 * @param {'script' | 'module'} kind
 * @returns {[code: string, origin: import('../../../engine/scripts.native').Origin]}
 */
function prepareSource(realm, source, kind) {
  const { text, url, head = '', start: [line, column] = [0, 0] } = source;
  const referrer = Symbol(url);
  referrers.set(referrer, { realm, baseUrl: baseUrlOf(realm, source) });
  if (realm.rewriting === undefined) return [head + text, [url, line, column - head.length, referrer]];
  // The rewriter counts positions from the start of the text, and knows one text for each name.
  const placed = (line > 0 ? head + '\n'.repeat(line) + ' '.repeat(column) : head.padEnd(column)) + text;
  const name = source.start ? inlineScriptName(url, line, column) : url;
  return [realm.rewriting.rewrite(placed, name, kind), [name, 0, 0, referrer]];
}

/**
 * Throws what the script throws.
 * @param {Realm} realm
 * @param {Source} source
 */
function evaluateClassicScript(realm, source) {
  /** @type {typeof import('../../../engine/scripts.native')} */
  const { compileScript, runScript } = realm.load('engine/scripts.native');
  runScript(compileScript(...prepareSource(realm, source, 'script'))[0]);
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#run-a-classic-script
 * @param {Realm} realm
 * @param {Source} source
 */
function runClassicScript(realm, source) {
  invoke(realm.window, evaluateClassicScript, undefined, [realm, source]);
}

module.exports = { baseUrlOf, evaluateClassicScript, prepareSource, referrers, runClassicScript };
