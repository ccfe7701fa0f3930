'use strict';
// What `for await` and `yield*` share: both get an iterator that stands between V8 and the program's own.

const { apply, bind } = require('./built_ins.js');
const { hideClassFrames, hideFrames } = require('./helper_frames.js');
const { LegacyRealm, isObject } = require('./legacy_realm.js');

/** @typedef {Record<PropertyKey, any>} AnyIterator */
/** @typedef {InstanceType<typeof LegacyRealm>} Realm */

const ASYNC_ITERATOR = Symbol.asyncIterator;
const ITERATOR = Symbol.iterator;
const toText = String;
const ownRealm = new LegacyRealm(globalThis);

/**
 * @param {Realm} realm
 * @param {any} iterable
 * @param {string} description The source of `iterable`, for the error.
 * @returns {AnyIterator}
 */
function getAsyncIterator(realm, iterable, description) {
  const asyncMethod = iterable?.[ASYNC_ITERATOR];
  const method = asyncMethod ?? iterable?.[ITERATOR];
  if (typeof method !== 'function') throw new realm.TypeError(`${description} is not async iterable`);
  const iterator = apply(method, iterable, []);
  if (!isObject(iterator)) {
    const key = asyncMethod ? 'asyncIterator' : 'iterator';
    throw new realm.TypeError(`Result of the Symbol.${key} method is not an object`);
  }
  return asyncMethod ? iterator : new AsyncFromSyncIterator(realm, iterator);
}

/**
 * @param {Realm} realm
 * @param {unknown} result
 */
function notAResultError(realm, result) {
  return new realm.TypeError(`Iterator result ${toText(result)} is not an object`);
}

/** Subclasses add `next`, and a `step` that calls one method of the wrapped iterator. */
class IteratorWrapper {
  /**
   * @param {Realm} realm
   * @param {AnyIterator} iterator
   */
  constructor(realm, iterator) {
    this.realm = realm;
    this.iterator = iterator;
    this.nextMethod = iterator.next;
  }

  [ASYNC_ITERATOR]() {
    return this;
  }

  /**
   * @param {unknown} method
   * @param {unknown[]} args
   */
  call(method, args) {
    if (typeof method !== 'function') throw new this.realm.TypeError(`${typeof method} is not a function`);
    return apply(method, this.iterator, args);
  }

  /**
   * V8 takes another path when a method is missing, so the wrapper has to lack it too.
   * @param {'return' | 'throw'} name
   * @param {Function} step Gets the wrapped method, then V8's arguments.
   */
  optionalMethod(name, step) {
    const method = this.iterator[name];
    return typeof method === 'function' ? bind(step, this, method) : method;
  }
}

/** Unlike today's, it never closes the iterator by itself: not for a rejected value, nor for lack of `throw`. */
class AsyncFromSyncIterator extends IteratorWrapper {
  /** @param {unknown} sent */
  next(sent) {
    return this.step('next', sent);
  }

  /** @param {unknown} sent */
  return(sent) {
    return this.step('return', sent);
  }

  /** @param {unknown} sent */
  throw(sent) {
    return this.step('throw', sent);
  }

  /**
   * @param {'next' | 'return' | 'throw'} name
   * @param {unknown} sent
   */
  async step(name, sent) {
    const method = name === 'next' ? this.nextMethod : this.iterator[name];
    if (method === undefined || method === null) {
      if (name === 'return') return { value: sent, done: true };
      if (name === 'throw') throw sent;
    }
    const result = this.call(method, [sent]);
    if (!isObject(result)) throw notAResultError(this.realm, result);
    const { value, done } = result;
    return { value: await ownRealm.operand(value), done };
  }
}

hideFrames(getAsyncIterator, notAResultError);
hideClassFrames(IteratorWrapper, AsyncFromSyncIterator);

module.exports = { IteratorWrapper, getAsyncIterator, notAResultError };
