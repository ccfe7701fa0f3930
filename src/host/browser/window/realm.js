'use strict';

// What gyre keeps for each window, and for the page as a whole.

const { hooks } = require('../../../engine/hooks');
const { globalOf, libraryIn } = require('../../../engine/realms.native');
const { implForWrapper } = require('../dom/idl.js');

/** @type {WeakMap<object, Realm>} */
const realms = new WeakMap();

/**
 * `tops` are the top windows: one, unless tabs share the process. `top` is the one whose task is running.
 * @type {{ top: Realm, tops: Realm[], legacyAwait: boolean, isTraced: boolean, timeOrigin: number }}
 */
const page = { top: /** @type {any} */ (undefined), tops: [], legacyAwait: false, isTraced: false, timeOrigin: 0 };

class Realm {
  isDestroyed = false;
  /** Of a worker that has called `close`, and is finishing its task. */
  isClosing = false;
  /** @type {Realm} */
  top = page.top;
  /** Of a top window. The label goes before each line that it prints. */
  tab = { id: 0, label: '' };
  /** @type {(() => void)[]} */
  #cleanUps = [];
  /** @type {Map<(realm: Realm) => unknown, unknown>} */
  #parts = new Map();
  #load;
  /** @type {typeof import('../../common/rewriting.js') | undefined} only where source is rewritten */
  rewriting;

  /**
   * @param {any} window that the page has not yet touched
   * @param {Record<string, object>} givenModules
   */
  constructor(window, givenModules) {
    this.window = window;
    /** @type {number} the program time at which its performance.now() was zero */
    this.timeOrigin = implForWrapper(window.performance)._nowAtTimeOrigin;
    /** @type {PromiseConstructor} */
    this.Promise = window.Promise;
    /** @type {TypeErrorConstructor} */
    this.TypeError = window.TypeError;
    /** @type {ErrorConstructor} */
    this.Error = window.Error;
    /** @type {ArrayConstructor} */
    this.Array = window.Array;
    /** @type {Uint8ArrayConstructor} */
    this.Uint8Array = window.Uint8Array;
    /** @type {JSON['parse']} */
    this.parseJson = window.JSON.parse;
    const library = libraryIn(window);
    /** @type {any} */
    const loader = {};
    library.load('internal/gyre/engine/loader')(loader);
    this.#load = loader.createLoader(library, hooks, givenModules);
    realms.set(window, this);
  }

  /**
   * Loads one of gyre's modules into this realm, so that its objects, errors and promise jobs are the page's.
   * @param {string} path under src/
   * @returns {any}
   */
  load(path) {
    return this.#load(path);
  }

  /**
   * What `create` gave for this realm, at the first call.
   * @template T
   * @param {(realm: Realm) => T} create
   * @returns {T}
   */
  part(create) {
    if (!this.#parts.has(create)) this.#parts.set(create, create(this));
    return /** @type {T} */ (this.#parts.get(create));
  }

  /** @param {() => void} cleanUp */
  onDestroy(cleanUp) {
    this.#cleanUps.push(cleanUp);
  }

  destroy() {
    this.isDestroyed = true;
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
  }

  /**
   * @param {unknown} callback
   * @param {string} method
   */
  requireCallback(callback, method) {
    if (typeof callback === 'function') return;
    throw new this.TypeError(`Failed to execute '${method}': parameter 1 is not of type 'Function'.`);
  }

  /**
   * @param {unknown[]} args
   * @param {string} method
   * @returns {unknown} the first
   */
  requireArgument(args, method) {
    if (args.length > 0) return args[0];
    throw new this.TypeError(`Failed to execute '${method}': 1 argument required, but only 0 present.`);
  }

  /** @param {any} value */
  toLong(value) {
    if (typeof value === 'bigint' || typeof value === 'symbol') {
      throw new this.TypeError(`Cannot convert a ${typeof value} to a number`);
    }
    return value | 0;
  }

  /** @param {string} name */
  unsupported(name) {
    return Object.assign(new this.Error(`${name} is not supported by gyre`), { code: 'ERR_GYRE_UNSUPPORTED' });
  }
}

/**
 * The top window's, if `window` is the glue's own global or none.
 * @param {any} window
 */
const realmOf = (window) => realms.get(window) ?? page.top;

/** @param {object} object */
const realmThatMade = (object) => realmOf(globalOf(object));

exports.Realm = Realm;
exports.page = page;
exports.realmOf = realmOf;
exports.realmThatMade = realmThatMade;
