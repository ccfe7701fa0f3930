'use strict';

// Module scripts and import(). https://html.spec.whatwg.org/multipage/webappapis.html#fetching-scripts

const { hooks } = require('../../../engine/hooks');
const { withSitePaths } = require('../network/local.js');
const { fetchText } = require('../network/subresources.js');
const { TaskKind, inScript, queueTask } = require('../scheduling/tasks.js');
const { reportError } = require('../window/errors.js');
const { printError } = require('../window/output.js');
const { page } = require('../window/realm.js');
const { baseUrlOf, prepareSource, referrers } = require('./classic_script.js');
const { createImportMap } = require('./import_map.js');

/** @typedef {import('../window/realm.js').Realm} Realm */
/** @typedef {import('./classic_script.js').Source} Source */

/**
 * @typedef {object} Module
 * @property {number} id V8's, unless there is an error
 * @property {{ url: string, type: string }[]} requests
 * @property {unknown} [error] from parsing it, or a module that it needs
 */

/** @type {Record<string, RegExp>} by the `type` attribute of an import */
const MEDIA_TYPES = { javascript: /(ecma|java)script$/, json: /[/+]json$/ };

/** @type {Map<number, { realm: Realm, url: string, json?: unknown }>} by V8's id */
const details = new Map();

/** @returns {Map<string, Promise<Module | undefined>>} */
const createModuleMap = () => new Map();

/** @type {(realm: Realm) => typeof import('../../../engine/modules.native')} */
const engineOf = (realm) => realm.load('engine/modules.native');

/** @type {(realm: Realm) => typeof import('./reactions.js')} */
const reactionsOf = (realm) => realm.load('host/browser/loading/reactions');

/**
 * @param {Realm} realm
 * @param {string} specifier
 * @param {string[]} attributes keys and values by turns
 * @param {string} base
 */
function toRequest(realm, specifier, attributes, base) {
  const index = attributes.findIndex((key, position) => position % 2 === 0 && key === 'type');
  if (index >= 0 && attributes[index + 1] !== 'json')
    throw realm.unsupported(`A module of type "${attributes[index + 1]}"`);
  return { url: realm.part(createImportMap).resolve(specifier, base), type: index < 0 ? 'javascript' : 'json' };
}

/**
 * @param {Realm} realm
 * @param {Source} source
 * @param {string} type
 * @returns {Module}
 */
function parse(realm, source, type) {
  const engine = engineOf(realm);
  const url = baseUrlOf(realm, source);
  /** @param {[string, string[], number]} request */
  function resolve([specifier, attributes]) {
    try {
      return toRequest(realm, specifier, attributes, url);
    } catch (error) {
      // None of the page's code is on the stack to name the importer.
      hooks.sourceError?.(error, [source.url, 0, -1, -1, '']);
      throw error;
    }
  }
  try {
    if (type === 'json') {
      const json = realm.parseJson(source.text);
      const id = engine.createSynthetic(url, ['default']);
      details.set(id, { realm, url, json });
      return { id, requests: [] };
    }
    const [id] = engine.compile(...prepareSource(realm, source, 'module'));
    details.set(id, { realm, url });
    return { id, requests: Array.from(engine.requests(id), resolve) };
  } catch (error) {
    return { id: -1, requests: [], error };
  }
}

/**
 * @param {Realm} realm
 * @param {{ url: string, type: string }} request
 */
function fetchOne(realm, { url, type }) {
  const modules = realm.part(createModuleMap);
  const key = `${type} ${url}`;
  const module =
    modules.get(key) ??
    fetchText(url, 'UTF-8', realm.window._document._fetchSignal).then((source) => {
      if (source === undefined || MEDIA_TYPES[type].test(source.mediaType)) return source && parse(realm, source, type);
      printError(
        `gyre: cannot load ${withSitePaths(url)}: a ${type} module cannot have the type "${source.mediaType}"`,
      );
      return undefined;
    });
  modules.set(key, module);
  return module;
}

/**
 * Gives nothing if part of the graph cannot be fetched.
 * @param {Realm} realm
 * @param {Module | undefined} root
 * @returns {Promise<Module | undefined>}
 */
async function fetchDescendants(realm, root) {
  /** @type {Set<Module | undefined>} */
  const graph = new Set();
  /** @param {Module | undefined} module */
  async function visit(module) {
    if (graph.has(module)) return;
    graph.add(module);
    if (module === undefined || module.requests.length === 0) return;
    const fetches = module.requests.map((request) => fetchOne(realm, request));
    await Promise.all(fetches.map((fetched) => fetched.then(visit)));
  }
  await visit(root);
  if (graph.has(undefined)) return undefined;
  const modules = [.../** @type {Set<Module>} */ (graph)];
  const faulty = modules.find((module) => 'error' in module);
  if (faulty) return faulty;
  for (const { id, requests } of modules) {
    const dependencies = await Promise.all(requests.map((request) => fetchOne(realm, request)));
    engineOf(realm).link(
      id,
      /** @type {Module[]} */ (dependencies).map((dependency) => dependency.id),
    );
  }
  return root;
}

/** Gives the page a turn, as Chromium does even for a module that it already has. */
const nextTask = () => new Promise((resolve) => queueTask(TaskKind.network, () => resolve(undefined)));

/**
 * @param {Realm} realm
 * @param {string} url
 */
async function fetchModule(realm, url, type = 'javascript') {
  const [root] = await Promise.all([fetchOne(realm, { url, type }), nextTask()]);
  return fetchDescendants(realm, root);
}

/**
 * Says whether the module, without its imports, could be fetched.
 * @param {Realm} realm
 * @param {string} url
 */
async function preloadModule(realm, url) {
  const [module] = await Promise.all([fetchOne(realm, { url, type: 'javascript' }), nextTask()]);
  return module !== undefined;
}

/**
 * @param {Realm} realm
 * @param {Source} source
 */
async function fetchInlineModule(realm, source) {
  const [module] = await Promise.all([fetchDescendants(realm, parse(realm, source, 'javascript')), nextTask()]);
  return module;
}

/**
 * @param {Realm} realm
 * @param {Module} module
 * @param {() => void} fulfilled
 * @param {(error: unknown) => void} rejected
 */
function evaluate(realm, module, fulfilled, rejected) {
  inScript(() => {
    try {
      if ('error' in module) throw module.error;
      engineOf(realm).instantiate(module.id);
      reactionsOf(realm).whenSettled(engineOf(realm).evaluate(module.id), fulfilled, rejected);
    } catch (error) {
      rejected(error);
    }
  });
}

/**
 * @param {Realm} realm
 * @param {Module} module
 */
function runModule(realm, module) {
  evaluate(
    realm,
    module,
    () => {},
    (error) => reportError(realm.window, error),
  );
}

hooks.importDynamically = (referrer, specifier, _phase, attributes) => {
  // A timer's string and a `javascript:` URL have no script of their own.
  const { realm, baseUrl } = (referrer && referrers.get(referrer)) ?? {
    realm: page.top,
    baseUrl: page.top.window._document.baseURLSerialized(),
  };
  return new realm.Promise((resolve, reject) => {
    const { url, type } = toRequest(realm, specifier, attributes, baseUrl);
    fetchModule(realm, url, type).then((module) => {
      if (realm.isDestroyed) return;
      if (module === undefined) reject(new realm.TypeError(`Failed to fetch dynamically imported module: ${url}`));
      else evaluate(realm, module, () => resolve(engineOf(realm).namespaceOf(module.id)), reject);
    });
  });
};

hooks.initializeImportMeta = (id, meta) => {
  const { realm, url } = /** @type {{ realm: Realm, url: string }} */ (details.get(id));
  const resolve = (/** @type {unknown} */ specifier) => realm.part(createImportMap).resolve(`${specifier}`, url);
  Object.assign(meta, { url, resolve });
};

hooks.evaluateSyntheticModule = (id) => {
  const { realm, json } = /** @type {{ realm: Realm, json: unknown }} */ (details.get(id));
  engineOf(realm).setExport(id, 'default', json);
};

module.exports = { fetchInlineModule, fetchModule, preloadModule, runModule };
