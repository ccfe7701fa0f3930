'use strict';

const { bind } = require('./built_ins.js');
const { hideFrames } = require('./helper_frames.js');

/**
 * @param {unknown} value
 * @returns {value is Record<PropertyKey, any>}
 */
function isObject(value) {
  return typeof value === 'object' ? value !== null : typeof value === 'function';
}

/** The built-ins of one realm. An await takes a promise as it is only if both belong to the same realm. */
class LegacyRealm {
  /** @param {typeof globalThis} global */
  constructor({ Promise: RealmPromise, TypeError: RealmTypeError }) {
    /** @type {() => PromiseWithResolvers<unknown>} */
    this.withResolvers = bind(RealmPromise.withResolvers, RealmPromise);
    this.TypeError = RealmTypeError;
  }

  /**
   * @param {unknown} value
   * @returns {any} What to await today in order to resume when the old `await value` would.
   */
  operand(value) {
    if (!isObject(value)) return value;
    const { promise, resolve } = this.withResolvers();
    resolve(value);
    return promise;
  }
}

hideFrames(LegacyRealm.prototype.operand);

module.exports = { LegacyRealm, isObject };
