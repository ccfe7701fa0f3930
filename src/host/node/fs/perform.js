'use strict';

// Node's library asks for each file operation in one of three ways: at once, with a callback, or for a promise.

const files = require('./files.native');
const { symbols } = require('../realm/symbols.js');
const { whenFinished } = require('../scheduling/requests.js');

class FSReqCallback {
  /** @type {(error: unknown, value?: unknown) => void} */
  oncomplete() {}

  // After an abort the library ignores the result, so the work may as well finish.
  cancel() {}
}

/** @type {Record<string, (...args: any[]) => number>} each operation's twin, under the operation's own name */
const inPool = Object.fromEntries(Object.keys(files).map((name) => [name, Reflect.get(files, `${name}InPool`)]));

/** @typedef {FSReqCallback | symbol | undefined} Manner */

/**
 * @template {keyof typeof files} Name
 * @param {Manner} manner
 * @param {Name} name
 * @param {Parameters<(typeof files)[Name]>} args
 * @param {(result: ReturnType<(typeof files)[Name]>) => unknown} interpret gives the value, or throws the error
 * @returns {any}
 */
function perform(manner, name, args, interpret) {
  if (manner === undefined) return interpret(Reflect.apply(files[name], undefined, args));

  const request = Reflect.apply(inPool[name], undefined, args);
  if (manner === symbols.fs_use_promises_symbol) {
    return new Promise((resolve, reject) =>
      whenFinished(request, 'FSReqPromise', (result) => settle(result, interpret, resolve, reject)),
    );
  }
  const callback = /** @type {FSReqCallback} */ (manner);
  whenFinished(request, 'FSReqCallback', (result) =>
    settle(
      result,
      interpret,
      (value) => (value === undefined ? callback.oncomplete(null) : callback.oncomplete(null, value)),
      (error) => callback.oncomplete(error),
    ),
  );
}

/**
 * @param {any} result
 * @param {(result: any) => unknown} interpret
 * @param {(value: unknown) => void} succeed
 * @param {(error: unknown) => void} fail
 */
function settle(result, interpret, succeed, fail) {
  let value;
  try {
    value = interpret(result);
  } catch (error) {
    return fail(error);
  }
  succeed(value);
}

module.exports = { FSReqCallback, inPool, perform };
