'use strict';

const { apply } = require('./built_ins.js');
const { hideFrames } = require('./helper_frames.js');
const { isObject } = require('./legacy_realm.js');

/** @typedef {(value: any) => void} Callback */
/** @typedef {{ resolve: Callback, reject: Callback }} Resolvers */

/**
 * Calls back at the very moment that a fresh promise resolved with `value` would settle. Its reactions would run a
 * round later.
 * @param {unknown} value
 * @param {Resolvers} outcome
 */
function whenResolved(value, outcome) {
  let then;
  try {
    if (isObject(value)) then = value.then;
  } catch (error) {
    outcome.reject(error);
    return;
  }
  if (typeof then === 'function') followThenable(value, then, outcome);
  else outcome.resolve(value);
}

/**
 * @param {unknown} thenable
 * @param {Function} then
 * @param {Resolvers} outcome
 */
async function followThenable(thenable, then, outcome) {
  let isResolved = false;
  /** @type {(callback: Callback) => Callback} */
  const firstOnly = (callback) => (value) => {
    if (isResolved) return;
    isResolved = true;
    callback(value);
  };
  const reject = firstOnly(outcome.reject);
  await undefined;
  try {
    apply(then, thenable, [firstOnly((value) => whenResolved(value, outcome)), reject]);
  } catch (error) {
    reject(error);
  }
}

hideFrames(whenResolved, followThenable);

module.exports = { whenResolved };
