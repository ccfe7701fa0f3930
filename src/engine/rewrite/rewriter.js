'use strict';

const { defineProperty, freeze, getPrototypeOf, hasOwn, mapDelete, mapGet, mapSet } = require('./built_ins.js');
const { restoreCallSites } = require('./call_sites.js');
const { showFunctionsAsWritten } = require('./native_methods.js');
const { PositionMap } = require('./position_map.js');

/** @typedef {InstanceType<typeof import('./editor.js').Editor>} Editor */

/**
 * @typedef {object} Pass
 * @property {(source: string, name: string | undefined, kind: import('./parse.js').SourceKind) => boolean} mayApply
 *   A cheap test that spares most sources the parse.
 * @property {(node: import('acorn').AnyNode, editor: Editor,
 *   enclosingFunction: import('acorn').Function | undefined) => void} visit Gets every node, parents first.
 * @property {(code: string) => void} [finish] Gets the result of all passes, if `mayApply` was true.
 * @property {boolean} [onlyObserves] The program can do without it. It goes last, so that it sees operands as written.
 * @property {string} runtimeName The global through which inserted code reaches the runtime.
 * @property {string} [switchName] A global that inserted code tests, and that starts as true.
 * @property {(global: typeof globalThis) => object} createRuntime Called once for each realm.
 */

/**
 * @param {Pass[]} passes
 * @param {string} source
 * @param {import('./parse.js').SourceKind} kind
 * @returns {string}
 */
function applyPasses(passes, source, kind) {
  if (passes.length === 0) return source;
  try {
    // Required late, so that the parser is loaded only by programs that need it.
    return require('./run_passes.js').runPasses(passes, source, kind);
  } catch (error) {
    // The stack may be nearly full, or the program may have replaced a built-in that the parser needs.
    if (!passes[passes.length - 1].onlyObserves) throw error;
    return passes.length === 1 ? source : applyPasses([passes[0]], source, kind);
  }
}

/** Applies passes to sources, and hides from the program that it did. */
class Rewriter {
  #passes;
  #hashOf;
  /** @type {import('./call_sites.js').PositionMaps} */
  #maps = new Map();

  /**
   * @param {Pass[]} passes
   * @param {(code: string) => string} [hashOf] As a call site's `getScriptHash`, by which evaluated text is known.
   */
  constructor(passes, hashOf) {
    this.#passes = passes;
    this.#hashOf = hashOf;
  }

  /**
   * Prepares a realm for rewritten code. Call it before any of the program runs there.
   * @param {typeof globalThis} global
   */
  install(global) {
    const missing = this.#passes.filter((pass) => !hasOwn(global, pass.runtimeName));
    if (missing.length > 0) showFunctionsAsWritten(global);
    for (const { runtimeName, switchName, createRuntime } of missing) {
      defineProperty(global, runtimeName, { value: freeze(createRuntime(global)) });
      if (!switchName) continue;
      defineProperty(global, switchName, { value: true, writable: true, configurable: true });
      // In case the program deletes every global that it does not know.
      defineProperty(getPrototypeOf(global), switchName, { value: true });
    }
  }

  /**
   * Like `install`, where the global object passes every access on to one of the program's. Variables bypass it.
   * @param {typeof globalThis} global
   * @param {(script: string) => any} evaluate in that context
   */
  installAsVariables(global, evaluate) {
    showFunctionsAsWritten(evaluate('({ Function: (() => {}).constructor })'));
    for (const { runtimeName, switchName, createRuntime } of this.#passes) {
      if (switchName) evaluate(`const ${switchName} = true`);
      evaluate(`let ${runtimeName}; (runtime) => { ${runtimeName} = runtime; }`)(freeze(createRuntime(global)));
    }
  }

  /**
   * @param {string} source
   * @param {string | undefined} name As V8 reports it in call sites. It stands for the last source given under it.
   * @param {import('./parse.js').SourceKind} kind
   * @returns {string} The source itself if no pass applies, or if it has a syntax error, which is V8's to report.
   */
  rewrite(source, name, kind) {
    /** @type {Pass[]} */
    const passes = [];
    for (let i = 0; i < this.#passes.length; i++) {
      if (this.#passes[i].mayApply(source, name, kind)) passes[passes.length] = this.#passes[i];
    }
    const code = applyPasses(passes, source, kind);
    for (let i = 0; i < passes.length; i++) passes[i].finish?.(code);
    // V8 gives eval text no file name.
    if (kind === 'eval') {
      if (code !== source && this.#hashOf) mapSet(this.#maps, this.#hashOf(code), new PositionMap(code));
    } else if (name) {
      if (code === source) mapDelete(this.#maps, name);
      else mapSet(this.#maps, name, new PositionMap(code));
    }
    return code;
  }

  /**
   * @template {import('./call_sites.js').CallSite} T
   * @param {T[]} callSites As given to `Error.prepareStackTrace`.
   * @returns {T[]} With positions as written, and without the frames of runtimes.
   */
  restoreCallSites(callSites) {
    return restoreCallSites(callSites, this.#maps);
  }

  /**
   * @param {string} name
   * @param {number} line From 1.
   * @param {number} column From 0, in the rewritten code.
   * @returns {{ column: number, sourceLine: string } | undefined} Nothing if that source was not rewritten.
   */
  originalLocation(name, line, column) {
    const map = mapGet(this.#maps, name);
    const sourceLine = map?.sourceLine(line);
    return map && sourceLine !== undefined ? { column: map.column(line, column), sourceLine } : undefined;
  }
}

module.exports = { Rewriter };
