'use strict';

// Loads gyre's own modules. The snapshot builder calls `start`.

const PREFIX = 'internal/gyre/';

/**
 * Each realm has modules of its own.
 * @param {typeof import('./library.native')} library
 * @param {typeof import('./hooks').hooks} hooks
 * @param {Record<string, object>} given the exports of modules that have no source
 */
function createLoader(library, hooks, given) {
  /** @type {Record<string, { exports: any }>} */
  const modules = Object.create(null);
  const packages = new Set(library.moduleIds().filter((id) => id.startsWith(`${PREFIX}npm/`)));

  /** @param {string} path a path under src/, with no extension unless it is `.native` */
  function load(path) {
    if (path in modules) return modules[path].exports;
    const record = { exports: {} };
    modules[path] = record;
    // A catch clause would make the error seem to come from here.
    let isLoaded = false;
    try {
      if (path.endsWith('.native')) record.exports = library.loadNative(path.slice(0, -'.native'.length));
      else library.load(PREFIX + path)(record.exports, require, record);
      isLoaded = true;
    } finally {
      if (!isLoaded) delete modules[path];
    }
    return record.exports;
  }

  /** @param {string} specifier tools/pack_library.js has made the relative ones absolute */
  function require(specifier) {
    if (specifier[0] === '/') return load(specifier.slice(1));
    return packages.has(`${PREFIX}npm/${specifier}`) ? load(`npm/${specifier}`) : hooks.requireBuiltin?.(specifier);
  }

  modules['engine/hooks'] = { exports: { hooks } };
  modules['engine/library.native'] = { exports: library };
  for (const path of Object.keys(given)) modules[path] = { exports: given[path] };
  return load;
}

/**
 * @param {typeof import('./library.native')} library
 * @param {string} entry
 * @param {typeof import('./hooks').hooks} hooks
 */
function start(library, entry, hooks) {
  createLoader(library, hooks, {})(entry);
}

exports.createLoader = createLoader;
exports.start = start;
