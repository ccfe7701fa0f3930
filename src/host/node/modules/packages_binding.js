'use strict';

// package.json files, read through the world's files. Source: src/node_modules.cc.

const files = require('../fs/files.native');
const { decode } = require('../../common/bytes.native');
const { utf8 } = require('../../common/encodings.js');

/** @typedef {[name: string | undefined, main: string | undefined, type: string, imports: string | null, exports: string | null, path: string]} PackageConfig */

/** @type {Map<string, PackageConfig>} */
const configs = new Map();

/** @param {unknown} value */
const textOrNothing = (value) => (typeof value === 'string' ? value : undefined);

/**
 * The loader parses these two fields when it first needs them.
 * @param {unknown} value
 */
const deferred = (value) =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : (textOrNothing(value) ?? null);

/**
 * @param {string} text
 * @param {string} path
 * @param {string} [importer]
 * @returns {PackageConfig}
 */
function parsePackageJSON(text, path, importer) {
  let fields;
  try {
    fields = JSON.parse(text.replace(/^\uFEFF/, ''));
    if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) throw new Error('It is not an object');
  } catch (error) {
    const { ERR_INVALID_PACKAGE_CONFIG } = require('internal/errors').codes;
    throw new ERR_INVALID_PACKAGE_CONFIG(path, importer, /** @type {Error} */ (error).message);
  }
  const { name, main, type, imports, exports } = Object.setPrototypeOf(fields, null);
  const knownType = type === 'module' || type === 'commonjs' ? type : 'none';
  return [textOrNothing(name), textOrNothing(main), knownType, deferred(imports), deferred(exports), path];
}

/**
 * @param {string} path
 * @param {boolean} [isImport]
 * @param {string} [base]
 * @param {string} [specifier]
 */
function readPackageJSON(path, isImport, base, specifier) {
  let config = configs.get(path);
  if (config !== undefined) return config;
  const bytes = files.readFile(path, 0, Number.MAX_SAFE_INTEGER);
  if (Array.isArray(bytes)) return undefined;
  const importer = isImport && base ? `"${specifier}" from ${base}` : undefined;
  config = parsePackageJSON(decode(bytes, 0, bytes.byteLength, utf8), path, importer);
  configs.set(path, config);
  return config;
}

/**
 * The search stops at a node_modules folder.
 * @param {string} file
 * @returns {[config: PackageConfig | undefined, lastTried: string]}
 */
function findScope(file) {
  for (let end = file.lastIndexOf('/'); ; end = file.lastIndexOf('/', end - 1)) {
    const path = `${file.slice(0, end + 1)}package.json`;
    if (path.endsWith('/node_modules/package.json')) return [undefined, path];
    const config = readPackageJSON(path);
    if (config !== undefined || end <= 0) return [config, path];
  }
}

/** @param {string} location a URL or a path */
const pathOf = (location) => (location.startsWith('/') ? location : require('internal/url').fileURLToPath(location));

/** @param {string} file */
function typeOfScope(file) {
  const type = findScope(file)[0]?.[2];
  return type === 'none' ? undefined : type;
}

const COMPILE_CACHE_STATUSES = ['FAILED', 'ENABLED', 'ALREADY_ENABLED', 'DISABLED'];

module.exports = {
  readPackageJSON,
  /** @param {string} file */
  getNearestParentPackageJSON: (file) => findScope(file)[0],
  getNearestParentPackageJSONType: typeOfScope,
  /** @param {string} url */
  getPackageType: (url) => typeOfScope(pathOf(url)),
  /** @param {string} url */
  getPackageScopeConfig(url) {
    const [config, lastTried] = findScope(pathOf(url));
    return config ?? lastTried;
  },

  // gyre keeps no compile cache, and says so in the way that Node's API provides.
  compileCacheStatus: COMPILE_CACHE_STATUSES,
  cachedCodeTypes: { kCommonJS: 0, kESM: 1, kStrippedTypeScript: 2 },
  enableCompileCache: () => [COMPILE_CACHE_STATUSES.indexOf('DISABLED'), 'gyre keeps no compile cache'],
  getCompileCacheDir: () => '',
  getCompileCacheEntry() {},
  flushCompileCache() {},
};
