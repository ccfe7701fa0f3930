'use strict';

// Every piece of the program's source passes through here. A plain run has no rewriter, and never parses.

const { hooks } = require('../../engine/hooks');
const { rewriteEvalSources, scriptHash } = require('../../engine/scripts.native');

/** @typedef {import('../../engine/hooks').SourceLocation} SourceLocation */

/** @type {InstanceType<typeof import('../../engine/rewrite/rewriter.js').Rewriter> | undefined} */
let rewriter;
/** @type {import('../../engine/rewrite/rewriter.js').Pass[]} */
let passes = [];

function useLegacyAwait() {
  usePass(require('../../engine/rewrite/legacy_await.js').legacyAwait);
}

function useTracing() {
  usePass(require('../../engine/rewrite/tracing.js').tracing);
}

/** @param {import('../../engine/rewrite/rewriter.js').Pass} pass */
function usePass(pass) {
  const { Rewriter } = require('../../engine/rewrite/rewriter.js');
  passes = pass.onlyObserves ? [...passes, pass] : [pass, ...passes];
  rewriter = new Rewriter(passes, scriptHash);
  rewriter.install(globalThis);
  hooks.rewriteEvalSource = (source) => rewrite(source, 'eval', 'eval');
  rewriteEvalSources();
}

/**
 * @param {string} source
 * @param {string} name
 * @param {'script' | 'commonjs' | 'module' | 'eval'} kind
 */
function rewrite(source, name, kind) {
  return rewriter === undefined ? source : rewriter.rewrite(source, name, kind);
}

/** @param {any} global of a new context, in which rewritten code may run */
function prepareContext(global) {
  rewriter?.install(global);
}

/** @param {any[]} callSites */
function restoreCallSites(callSites) {
  return rewriter === undefined ? callSites : rewriter.restoreCallSites(callSites);
}

/**
 * @param {SourceLocation} location
 * @returns {SourceLocation}
 */
function originalLocation(location) {
  const [name, line, start, end] = location;
  const written = rewriter?.originalLocation(name ?? '', line, start);
  return written ? [name, line, written.column, written.column + end - start, written.sourceLine] : location;
}

module.exports = { originalLocation, prepareContext, restoreCallSites, rewrite, useLegacyAwait, useTracing };
