'use strict';

// The questions that Node's loaders put to the fs binding.

const files = require('../fs/files.native');
const { fsConstants } = require('../realm/facts.generated');

const FILE = 0;
const DIRECTORY = 1;
const MODE_FIELD = 1;
const WASM_MAGIC = [0x00, 0x61, 0x73, 0x6d];

const fields = new Float64Array(18);

/**
 * @param {string} path
 * @returns {number} FILE, DIRECTORY or a negative errno value
 */
function internalModuleStat(path) {
  const status = files.status(path, true, false, fields);
  if (status < 0) return status;
  return (fields[MODE_FIELD] & fsConstants.S_IFMT) === fsConstants.S_IFDIR ? DIRECTORY : FILE;
}

/**
 * @param {string} packagePath
 * @param {string | undefined} main
 * @param {string | undefined} base
 * @returns {number} an index into the loader's list of endings
 */
function legacyMainResolve(packagePath, main, base) {
  const { legacyMainResolveExtensions: endings } = require('internal/modules/helpers');
  const { resolve } = require('path');
  const found = endings.findIndex((/** @type {string} */ ending) => {
    const isFallback = ending.startsWith('./');
    return (
      (isFallback || main !== undefined) &&
      internalModuleStat(resolve(packagePath, isFallback ? ending : main + ending)) === FILE
    );
  });
  if (found >= 0) return found;
  const importer = base?.startsWith('file:') ? require('internal/url').fileURLToPath(base) : (base ?? '<base unknown>');
  throw new (require('internal/errors').codes.ERR_MODULE_NOT_FOUND)(
    resolve(packagePath, main ?? 'index.js'),
    importer,
    null,
  );
}

/**
 * @param {string} path
 * @returns {number} 1 for WebAssembly, else 0
 */
function getFormatOfExtensionlessFile(path) {
  const descriptor = files.open(path, fsConstants.O_RDONLY, 0);
  if (descriptor < 0) return 0;
  const head = new Uint8Array(WASM_MAGIC.length);
  files.read(descriptor, head, 0);
  files.close(descriptor);
  return WASM_MAGIC.every((byte, index) => head[index] === byte) ? 1 : 0;
}

module.exports = { getFormatOfExtensionlessFile, internalModuleStat, legacyMainResolve };
