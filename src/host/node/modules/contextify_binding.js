'use strict';

// Scripts and function bodies in the main context.

const { checkSyntax } = require('../../../engine/modules.native');
const scripts = require('../../../engine/scripts.native');
const { withSourceInStack } = require('../errors/source_errors.js');
const { privateSymbols, symbols } = require('../realm/symbols.js');
const { unsupported, unsupportedMembers } = require('../realm/unsupported.js');
const { rewrite } = require('./rewriting.js');

const COMMONJS_PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];
const kScript = Symbol('script');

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

class ContextifyScript {
  /**
   * @param {string} source
   * @param {string} name
   * @param {number} line
   * @param {number} column
   * @param {unknown} cachedData
   * @param {boolean} _produceCachedData
   * @param {unknown} _context
   * @param {symbol} referrer
   */
  constructor(source, name, line, column, cachedData, _produceCachedData, _context, referrer) {
    try {
      const [script, sourceMapURL, sourceURL] = scripts.compileScript(rewrite(source, name, 'script'), [
        name,
        line,
        column,
        referrer,
      ]);
      Object.defineProperty(this, kScript, { value: script });
      Object.assign(this, { sourceMapURL, sourceURL });
      /** @type {any} */ (this)[privateSymbols.host_defined_option_symbol] = referrer;
      if (cachedData !== undefined) this.cachedDataRejected = true;
    } catch (error) {
      throw withSourceInStack(error);
    }
  }

  /**
   * @this {any}
   * @param {null} _context
   * @param {number} timeout
   */
  runInContext(_context, timeout) {
    if (timeout !== -1) unsupported("The 'timeout' option of node:vm")();
    return scripts.runScript(this[kScript]);
  }
}
Object.assign(ContextifyScript.prototype, unsupportedMembers('vm.Script', ['createCachedData']));

module.exports = {
  ContextifyScript,
  constants: { measureMemory: { mode: { SUMMARY: 0, DETAILED: 1 }, execution: { DEFAULT: 0, EAGER: 1 } } },
  makeContext: unsupported('vm.createContext'),
  ...unsupportedMembers('vm', ['measureMemory', 'startSigintWatchdog', 'stopSigintWatchdog']),

  /** @type {(source: string, name: string, line: number, column: number, cachedData: unknown, produce: boolean, context: unknown, scopes: object[], parameters: string[] | undefined, referrer: symbol) => object} */
  compileFunction(source, name, line, column, cachedData, _produce, _context, scopes, parameters, referrer) {
    try {
      const body = rewrite(source, name, 'commonjs');
      const [compiled, sourceMapURL] = scripts.compileFunction(
        body,
        [name, line, column, referrer],
        parameters ?? [],
        scopes,
      );
      /** @type {any} */ (compiled)[privateSymbols.host_defined_option_symbol] = referrer;
      return { function: compiled, sourceMapURL, cachedDataProduced: false, cachedDataRejected: cachedData && true };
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
