'use strict';

// Every piece of the program's source passes through here. A plain run has no rewriter, and never parses.

const { hooks } = require('../../engine/hooks');
const { compileScript, rewriteEvalSources, runScript, scriptHash } = require('../../engine/scripts.native');

/** @typedef {import('../../engine/hooks').SourceLocation} SourceLocation */

/** @type {InstanceType<typeof import('../../engine/rewrite/rewriter.js').Rewriter> | undefined} */
let rewriter;
/** @type {import('../../engine/rewrite/rewriter.js').Pass[]} */
let passes = [];
/** @type {typeof import('../../engine/rewrite/quoted_functions.js') | undefined} */
let quotes;

function useLegacyAwait() {
  usePass(require('../../engine/rewrite/legacy_await.js').legacyAwait);
}

function useTracing() {
  usePass(require('../../engine/rewrite/tracing.js').tracing);
  quotes = require('../../engine/rewrite/quoted_functions.js');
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
  rewriter?.installAsVariables(global, (script) =>
    runScript(compileScript(script, ['node:internal/gyre/engine/rewrite/context', 0, 0, undefined])[0], global),
  );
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
  if (rewriter === undefined) return location;
  // By the line's own text, since the name may be one that a sourceURL comment gives.
  const { PositionMap } = require('../../engine/rewrite/position_map.js');
  const [name, line, start, end, text] = location;
  const map = new PositionMap(text);
  const column = map.offset(start);
  return [name, line, column, column + end - start, map.sourceLine(1) ?? text];
}

/** @type {(name: string, line: number, column: number) => number} Both columns count from 1. */
function originalColumn(name, line, column) {
  const written = rewriter?.originalLocation(name, line, column - 1);
  return written ? written.column + 1 : column;
}

/** @param {string} message in which V8 may have quoted a function */
const restoreMessage = (message) => quotes?.restoreMessage(message) ?? message;

/** @param {unknown} error whose message is changed in place */
function restoreError(error) {
  quotes?.restoreError(error);
}

module.exports = {
  originalColumn,
  originalLocation,
  prepareContext,
  restoreCallSites,
  restoreError,
  restoreMessage,
  rewrite,
  useLegacyAwait,
  useTracing,
};
