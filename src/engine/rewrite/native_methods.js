'use strict';
// Replaces built-in methods in a way that leaves their name, length and source text as they were.

const { apply, weakMapGet, weakMapSet } = require('./built_ins.js');
const { hideFrames } = require('./helper_frames.js');
const { removeInsertions } = require('./insertions.js');

const OriginalProxy = Proxy;

/** @type {WeakMap<object, Function>} */
const nativeMethods = new WeakMap();

/**
 * @param {any} owner
 * @param {string} name
 * @param {(native: Function, receiver: any, args: any[]) => unknown} intercept
 */
function interceptMethod(owner, name, intercept) {
  hideFrames(intercept);
  const native = owner[name];
  const handler = { __proto__: null, apply: intercept };
  owner[name] = new OriginalProxy(native, handler);
  weakMapSet(nativeMethods, owner[name], weakMapGet(nativeMethods, native) ?? native);
}

/** @param {typeof globalThis} global */
function showFunctionsAsWritten(global) {
  interceptMethod(global.Function.prototype, 'toString', (nativeToString, receiver) =>
    removeInsertions(apply(nativeToString, weakMapGet(nativeMethods, receiver) ?? receiver, [])),
  );
}

module.exports = { interceptMethod, showFunctionsAsWritten };
