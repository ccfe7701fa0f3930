'use strict';

// ES modules, in the form that Node's loader drives.

const { hooks } = require('../../../engine/hooks');
const modules = require('../../../engine/modules.native');
const { markAsHandled, promiseDetails } = require('../../../engine/promises.native');
const { withSourceForLoader, withSourceInStack } = require('../errors/source_errors.js');
const { privateSymbols, symbols } = require('../realm/symbols.js');
const { rewrite } = require('../../common/rewriting.js');

const PENDING = 0;
const REJECTED = 2;
// Node numbers import phases from 1, and V8 from 0.
const PHASE_OFFSET = 1;

/** @type {{ wrap: any, evaluationSteps?: Function }[]} indexed by the engine's ids */
const records = [];

/** @param {string[]} keysAndValues */
function attributesFrom(keysAndValues) {
  const attributes = Object.create(null);
  for (let i = 0; i < keysAndValues.length; i += 2) attributes[keysAndValues[i]] = keysAndValues[i + 1];
  return attributes;
}

/** @type {(wrap: ModuleWrap) => number} */
let idOf;

class ModuleWrap {
  #id;
  hasTopLevelAwait = false;
  /** @type {string | undefined} */
  sourceMapURL;
  /** @type {string | undefined} */
  sourceURL;

  static {
    idOf = (wrap) => wrap.#id;
  }

  /**
   * Takes source, a line, a column and a referrer; or export names, evaluation steps and a CommonJS module.
   * @param {string} url
   * @param {undefined} _context
   * @param {string | string[]} body
   * @param {any[]} rest
   */
  constructor(url, _context, body, ...rest) {
    this.url = url;
    if (typeof body !== 'string') {
      this.#id = modules.createSynthetic(url, body);
      records[this.#id] = { wrap: this, evaluationSteps: rest[0] };
      if (rest[1] !== undefined) Reflect.set(this, symbols.imported_cjs_symbol, rest[1]);
      return;
    }
    const referrer = typeof rest[2] === 'symbol' ? rest[2] : Symbol(url);
    try {
      [this.#id, this.hasTopLevelAwait, this.sourceMapURL, this.sourceURL] = modules.compile(
        rewrite(body, url, 'module'),
        [url, rest[0], rest[1], referrer],
      );
    } catch (error) {
      throw withSourceForLoader(error);
    }
    records[this.#id] = { wrap: this };
    Object(this)[privateSymbols.host_defined_option_symbol] = referrer;
  }

  get hasAsyncGraph() {
    return modules.isGraphAsync(this.#id);
  }

  getModuleRequests() {
    return modules.requests(this.#id).map(([specifier, attributes, phase]) => ({
      __proto__: null,
      specifier,
      attributes: attributesFrom(attributes),
      phase: phase + PHASE_OFFSET,
    }));
  }

  /** @param {ModuleWrap[]} dependencies */
  link(dependencies) {
    modules.link(this.#id, Array.from(dependencies, idOf));
  }

  instantiate() {
    try {
      modules.instantiate(this.#id);
    } catch (error) {
      throw withSourceForLoader(error);
    }
  }

  evaluate() {
    return modules.evaluate(this.#id);
  }

  evaluateSync() {
    const evaluation = this.evaluate();
    const [state, reason] = promiseDetails(evaluation);
    if (state === REJECTED) {
      // The caller gets the error, so it is not an unhandled rejection.
      markAsHandled(evaluation);
      hooks.promiseRejection?.(1, evaluation, undefined);
      throw reason;
    }
    return this.getNamespace();
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  setExport(name, value) {
    modules.setExport(this.#id, name, value);
  }

  /** @param {object} source */
  setModuleSourceObject(source) {
    modules.setSourceObject(this.#id, source);
  }

  getModuleSourceObject() {
    const source = modules.sourceObject(this.#id);
    if (source === undefined)
      throw new SyntaxError(`Source phase import object is not defined for module '${this.url}'`);
    return source;
  }

  getNamespace() {
    return modules.namespaceOf(this.#id);
  }

  getStatus() {
    return modules.status(this.#id);
  }

  getError() {
    return modules.errorOf(this.#id);
  }
}

/** @type {(url: string) => Function} */
let createResolve;

hooks.evaluateSyntheticModule = (id) => {
  const { wrap, evaluationSteps } = records[id];
  Reflect.apply(/** @type {Function} */ (evaluationSteps), wrap, []);
};

/**
 * @param {any} meta
 * @param {ModuleWrap & { isMain?: boolean }} wrap
 */
function fillImportMeta(meta, { url, isMain }) {
  if (url.startsWith('file:')) {
    const filename = require('internal/url').fileURLToPath(url);
    Object.assign(meta, { dirname: require('path').dirname(filename), filename });
  }
  Object.assign(meta, { main: isMain === true, resolve: createResolve(url), url });
}

/** The places where the entry module waits, or nothing if it has finished or there is none. */
function unsettledEntryAwaits() {
  const {
    [privateSymbols.entry_point_promise_private_symbol]: entry,
    [privateSymbols.entry_point_module_private_symbol]: wrap,
  } = /** @type {any} */ (globalThis);
  if (entry === undefined || promiseDetails(entry)[0] !== PENDING) return undefined;
  return wrap === undefined ? [] : modules.stalledAwaits(idOf(wrap));
}

module.exports = {
  ModuleWrap,
  unsettledEntryAwaits,
  kUninstantiated: 0,
  kInstantiating: 1,
  kInstantiated: 2,
  kEvaluating: 3,
  kEvaluated: 4,
  kErrored: 5,
  kSourcePhase: 1,
  kDeferPhase: 2,
  kEvaluationPhase: 3,

  /** @param {Function} importDynamically */
  setImportModuleDynamicallyCallback(importDynamically) {
    // Node wraps the loader's promise in another, which costs a round.
    hooks.importDynamically = (referrer, specifier, phase, attributes, referrerName) =>
      (async () =>
        importDynamically(
          referrer ?? symbols.vm_dynamic_import_default_internal,
          specifier,
          phase + PHASE_OFFSET,
          attributesFrom(attributes),
          referrerName,
        ))();
  },

  /** @param {Function} initialize */
  setInitializeImportMetaObjectCallback(initialize) {
    hooks.initializeImportMeta = (id, meta) => {
      const { wrap } = records[id];
      const referrer = wrap[privateSymbols.host_defined_option_symbol];
      if (referrer === symbols.source_text_module_default_hdo) fillImportMeta(meta, wrap);
      else initialize(referrer, meta, wrap);
    };
  },

  /** @param {typeof createResolve} create */
  setImportMetaResolveInitializer(create) {
    createResolve = create;
  },

  /** @param {ModuleWrap} wrap a module with a default export, which `require` presents with `__esModule` */
  createRequiredModuleFacade(wrap) {
    const source = "export * from 'original'; export { default } from 'original'; export const __esModule = true;";
    const facade = new ModuleWrap('node:internal/require_module_default_facade', undefined, source, 0, 0);
    facade.link([wrap]);
    facade.instantiate();
    return facade.evaluateSync();
  },

  /** @param {Promise<unknown>} promise */
  throwIfPromiseRejected(promise) {
    const [state, reason] = promiseDetails(promise);
    if (state === REJECTED) throw withSourceInStack(reason);
  },
};
