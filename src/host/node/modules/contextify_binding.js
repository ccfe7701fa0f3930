'use strict';

// Scripts, function bodies and the contexts of node:vm.

const { checkSyntax } = require('../../../engine/modules.native');
const scripts = require('../../../engine/scripts.native');
const { withSourceInStack } = require('../errors/source_errors.js');
const { privateSymbols, symbols } = require('../realm/symbols.js');
const { unsupportedMembers } = require('../realm/unsupported.js');
const { prepareContext, rewrite } = require('../../common/rewriting.js');

const COMMONJS_PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];

// Source: src/node_contextify.cc, ShouldRetryAsESM.
const ONLY_IN_MODULES =
  /^(Cannot use import statement outside a module|Unexpected token 'export'|Cannot use 'import\.meta' outside a module)/;

/**
 * @param {any} error from compiling `source` as CommonJS
 * @param {string} source
 * @param {string} name
 */
function isModuleInstead(error, source, name) {
  if (!(error instanceof SyntaxError)) return false;
  if (ONLY_IN_MODULES.test(error.message)) return true;
  // Such as top-level await, or a declaration of `require`.
  try {
    checkSyntax(source, [name, 0, 0, undefined]);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {any} sandbox
 * @returns {object | undefined} the global object of its context
 */
const globalOf = (sandbox) => sandbox?.[privateSymbols.contextify_context_private_symbol];

/** @param {object} code */
const cacheOf = (code) => require('buffer').Buffer.from(scripts.createCodeCache(code));

/** @type {(code: object, offered: unknown, wasRejected: boolean, produce: boolean) => object | undefined} */
function cacheFields(code, offered, wasRejected, produce) {
  if (offered !== undefined) return { cachedDataRejected: wasRejected };
  return produce ? { cachedData: cacheOf(code), cachedDataProduced: true } : undefined;
}

/** @type {(sandbox: any, name: string, origin: unknown, allowsEval: boolean, allowsWasm: boolean, hasOwnQueue: boolean, referrer: symbol) => object} */
function makeContext(sandbox, _name, _origin, allowsEval, allowsWasm, hasOwnQueue, referrer) {
  const { createContext, setPrivate } = require('../../../engine/contexts.native');
  const mirrored = sandbox === symbols.vm_context_no_contextify ? undefined : sandbox;
  const global = createContext(mirrored, allowsEval, allowsWasm, hasOwnQueue);
  prepareContext(global);
  require('../../common/threads/atomics.js').shareAtomicsWith(global);
  const context = mirrored ?? global;
  setPrivate(context, privateSymbols.contextify_context_private_symbol, global);
  setPrivate(context, privateSymbols.host_defined_option_symbol, referrer);
  return context;
}

class ContextifyScript {
  #script;

  /**
   * @param {string} source
   * @param {string} name
   * @param {number} line
   * @param {number} column
   * @param {ArrayBufferView | undefined} cache
   * @param {boolean} produceCache
   * @param {unknown} _context
   * @param {symbol} referrer
   */
  constructor(source, name, line, column, cache, produceCache, _context, referrer) {
    try {
      const [script, sourceMapURL, sourceURL, wasRejected] = scripts.compileScript(
        rewrite(source, name, 'script'),
        [name, line, column, referrer],
        cache,
      );
      this.#script = script;
      Object.assign(this, cacheFields(script, cache, wasRejected, produceCache), { sourceURL, sourceMapURL });
      /** @type {any} */ (this)[privateSymbols.host_defined_option_symbol] = referrer;
    } catch (error) {
      throw withSourceInStack(error);
    }
  }

  /** @type {(sandbox: object | null, timeout: number, displayErrors: boolean) => unknown} */
  runInContext(sandbox, timeout, displayErrors) {
    // The library runs -e and standard input with this class itself, and gyre reports their errors in its own way.
    const showsSource = displayErrors && this.constructor !== ContextifyScript;
    const limit = timeout < 0 ? undefined : timeout;
    if (!showsSource) return scripts.runScript(this.#script, globalOf(sandbox), limit);
    try {
      return scripts.runScript(this.#script, globalOf(sandbox), limit, true);
    } catch (error) {
      throw withSourceInStack(error);
    }
  }

  createCachedData() {
    return cacheOf(this.#script);
  }
}

module.exports = {
  ContextifyScript,
  constants: { measureMemory: { mode: { SUMMARY: 0, DETAILED: 1 }, execution: { DEFAULT: 0, EAGER: 1 } } },
  makeContext,
  ...unsupportedMembers('vm', ['measureMemory', 'startSigintWatchdog', 'stopSigintWatchdog']),

  /** @type {(source: string, name: string, line: number, column: number, cache: ArrayBufferView | undefined, produceCache: boolean, sandbox: unknown, scopes: object[], parameters: string[] | undefined, referrer: symbol) => object} */
  compileFunction(source, name, line, column, cache, produceCache, sandbox, scopes, parameters, referrer) {
    try {
      const [compiled, sourceMapURL, wasRejected] = scripts.compileFunction(
        rewrite(source, name, 'commonjs'),
        [name, line, column, referrer],
        parameters ?? [],
        scopes,
        globalOf(sandbox),
        cache,
      );
      /** @type {any} */ (compiled)[privateSymbols.host_defined_option_symbol] = referrer;
      return { function: compiled, sourceMapURL, ...cacheFields(compiled, cache, wasRejected, produceCache) };
    } catch (error) {
      throw withSourceInStack(error);
    }
  },

  /** @type {(source: string, name: string, isSingleExecutable: boolean, detectModule: boolean) => object} */
  compileFunctionForCJSLoader(source, name, _isSingleExecutable, detectModule) {
    /** @type {scripts.Origin} */
    const origin = [name, 0, 0, symbols.vm_dynamic_import_default_internal];
    try {
      const [compiled, sourceMapURL] = scripts.compileFunction(
        rewrite(source, name, 'commonjs'),
        origin,
        COMMONJS_PARAMETERS,
        [],
      );
      return { function: compiled, sourceMapURL, canParseAsESM: false };
    } catch (error) {
      if (detectModule && isModuleInstead(error, source, name)) return { canParseAsESM: true };
      throw withSourceInStack(error);
    }
  },

  /** @type {(source: string, name: string, url?: string, withoutParameters?: unknown) => boolean} */
  containsModuleSyntax(source, name, _url, withoutParameters) {
    try {
      scripts.compileFunction(source, [name, 0, 0, undefined], withoutParameters ? [] : COMMONJS_PARAMETERS, []);
      return false;
    } catch (error) {
      return isModuleInstead(error, source, name);
    }
  },
};
