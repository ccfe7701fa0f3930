'use strict';
// In V8 6.8, `yield*` awaits each result of the inner iterator, and then its value unless it is done. Today it awaits
// only the result, so each step here is one promise that settles at the moment when the last of the old ones would.

const { bind } = require('./built_ins.js');
const { hideClassFrames } = require('./helper_frames.js');
const { IteratorWrapper, notAResultError } = require('./legacy_iterators.js');
const { isObject } = require('./legacy_realm.js');
const { whenResolved } = require('./when_resolved.js');

/** @typedef {import('./when_resolved.js').Resolvers} Resolvers */

/** What `yield*` delegates to. */
class DelegateIterator extends IteratorWrapper {
  /** @param {unknown} sent */
  next(sent) {
    return this.step(this.nextMethod, sent);
  }

  get return() {
    return this.optionalMethod('return', this.step);
  }

  get throw() {
    return this.optionalMethod('throw', this.step);
  }

  /**
   * @param {unknown} method
   * @param {unknown[]} args
   */
  step(method, ...args) {
    const result = this.call(method, args);
    // V8 sends nothing only when it closes an iterator that lacks `throw`, and then it yields nothing either.
    if (args.length === 0) return this.realm.operand(result);
    const step = this.realm.withResolvers();
    this.awaitResult(result, step);
    return step.promise;
  }

  /**
   * @param {unknown} pending
   * @param {Resolvers} step
   */
  awaitResult(pending, step) {
    whenResolved(pending, { resolve: bind(this.takeResult, this, step), reject: step.reject });
  }

  /**
   * Reads `done` a round before V8 6.8 did, since a last step has to settle now for V8 to resume in that round.
   * @param {Resolvers} step
   * @param {unknown} result
   */
  async takeResult(step, result) {
    try {
      if (!isObject(result)) throw notAResultError(this.realm, result);
      if (result.done) return step.resolve({ __proto__: null, value: result.value, done: true });
      await undefined;
      whenResolved(result.value, {
        resolve: (value) => step.resolve({ __proto__: null, value, done: false }),
        reject: (reason) => this.throwIntoIterator(step, reason),
      });
    } catch (error) {
      step.reject(error);
    }
  }

  /**
   * A rejected value goes back to the inner iterator, as if the consumer had called `throw`.
   * @param {Resolvers} step
   * @param {unknown} reason
   */
  async throwIntoIterator(step, reason) {
    try {
      const throwMethod = this.iterator.throw ?? undefined;
      const method = throwMethod ?? this.iterator.return;
      const failure = () => new this.realm.TypeError("The iterator does not provide a 'throw' method.");
      if (method === undefined || method === null) throw failure();
      await undefined;
      if (throwMethod !== undefined) this.awaitResult(this.call(method, [reason]), step);
      else whenResolved(this.call(method, []), { resolve: () => step.reject(failure()), reject: step.reject });
    } catch (error) {
      step.reject(error);
    }
  }
}

hideClassFrames(DelegateIterator);

module.exports = { DelegateIterator };
