'use strict';

const { markAsHandled, promiseDetails } = require('../../../engine/promises.native');
const { currentStack } = require('../../../engine/scripts.native');
const values = require('../../../engine/values.native');
const { originalColumn } = require('../../common/rewriting.js');
const { utilConstants } = require('./facts.generated');
const { privateSymbols } = require('./symbols.js');
const { unsupportedMembers } = require('./unsupported.js');

const isLibraryFrame = (/** @type {string | undefined} */ name) => !name || name.startsWith('node:');

/**
 * Each property loads its module when it is first read, and is then an ordinary one.
 * @param {object} target
 * @param {string} id
 * @param {string[]} keys
 */
function defineLazyProperties(target, id, keys, enumerable = true) {
  for (const key of keys) {
    const set = (/** @type {unknown} */ value) =>
      Object.defineProperty(target, key, { value, enumerable, writable: true, configurable: true });
    const get = () => {
      const value = require(id)[key];
      set(value);
      return value;
    };
    Object.defineProperty(target, key, { get, set, enumerable, configurable: true });
  }
}

module.exports = {
  constants: utilConstants,
  privateSymbols,
  shouldAbortOnUncaughtToggle: new Uint32Array(1),
  defineLazyProperties,
  getOwnNonIndexProperties: values.ownNonIndexKeys,
  getConstructorName: values.constructorName,
  getExternalValue: values.externalAddress,
  arrayBufferViewHasBuffer: values.hasOwnBuffer,
  markPromiseAsHandled: markAsHandled,
  constructSharedArrayBuffer: (/** @type {number} */ size) => new SharedArrayBuffer(size),
  getSharedArrayBufferGrowable: (/** @type {SharedArrayBuffer} */ buffer) => buffer.growable,

  /** @param {any} value */
  getPromiseDetails: (value) => (values.isPromise(value) ? promiseDetails(value) : undefined),

  /** @param {any} value */
  getProxyDetails(value, withHandler = true) {
    if (!values.isProxy(value)) return undefined;
    const details = values.proxyDetails(value);
    return withHandler ? details : details[0];
  },

  /** @param {object} collection */
  previewEntries(collection, withKind = false) {
    const preview = values.previewEntries(collection);
    return withKind ? preview : preview[0];
  },

  isInsideNodeModules(depth = 100) {
    return (
      currentStack(depth + 1)
        .find((frame) => !isLibraryFrame(frame[2]))?.[2]
        ?.includes('/node_modules/') ?? false
    );
  },

  /** @param {number} count */
  getCallSites: (count) =>
    // The first two frames are this function and util.getCallSites.
    currentStack(count + 2)
      .slice(2)
      .map(([functionName = '', scriptId, scriptName = '', lineNumber, column]) => ({
        __proto__: null,
        functionName,
        scriptId: `${scriptId}`,
        scriptName,
        lineNumber,
        columnNumber: originalColumn(scriptName, lineNumber, column),
        column: originalColumn(scriptName, lineNumber, column),
      })),

  // The first two frames are this function and the one that asks.
  getCallerLocation() {
    const [, , name, line, column] = currentStack(3)[2] ?? [];
    return name === undefined ? undefined : [line, originalColumn(name, line, column), name];
  },

  /** @param {string} text */
  parseEnv: (text) => require('../text/parse_env.js').parseEnv(text),

  guessHandleType: (/** @type {number} */ descriptor) => require('../net/terminal.native').kindOf(descriptor),
  ...unsupportedMembers('util', ['sleep']),
};
