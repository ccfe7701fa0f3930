'use strict';
// In V8 6.8, `for await` notes that its iterator needs closing as each turn begins, and takes that back only at the end
// of the body. So after a `continue` it calls and awaits `return` even if the next step is the last one, or fails.

const { bind } = require('./built_ins.js');
const { hideClassFrames } = require('./helper_frames.js');
const { IteratorWrapper, notAResultError } = require('./legacy_iterators.js');
const { isObject } = require('./legacy_realm.js');
const { whenResolved } = require('./when_resolved.js');

/** @typedef {import('./when_resolved.js').Resolvers} Resolvers */

// One flag serves all loops, since nothing runs between the end of a body and its loop's call to `next`.
let hasBodyEnded = false;

function endLoopBody() {
  hasBodyEnded = true;
}

/** What `for await` runs over. */
class LoopIterator extends IteratorWrapper {
  hasStarted = false;

  next() {
    const followsContinue = this.hasStarted && !hasBodyEnded;
    this.hasStarted = true;
    hasBodyEnded = false;
    return followsContinue ? this.stepAfterContinue() : this.step(this.nextMethod);
  }

  get return() {
    return this.optionalMethod('return', this.step);
  }

  /** @param {unknown} method */
  step(method) {
    return this.realm.operand(this.call(method, []));
  }

  stepAfterContinue() {
    const step = this.realm.withResolvers();
    try {
      whenResolved(this.call(this.nextMethod, []), {
        resolve: bind(this.takeResult, this, step),
        reject: (error) => this.close(failing(step, error), 'next round'),
      });
    } catch (error) {
      if (!this.iterator.return) throw error;
      this.close(failing(step, error), 'now');
    }
    return step.promise;
  }

  /**
   * Reads the result a round before V8 6.8 did, since the step has to settle now for V8 to resume in that round.
   * @param {Resolvers} step
   * @param {unknown} result
   */
  takeResult(step, result) {
    try {
      if (!isObject(result)) throw notAResultError(this.realm, result);
      if (result.done) this.close(this.finishing(step), 'next round');
      else step.resolve({ __proto__: null, value: result.value, done: false });
    } catch (error) {
      this.close(failing(step, error), 'next round');
    }
  }

  /**
   * @param {Resolvers} outcome
   * @param {'now' | 'next round'} when
   */
  async close(outcome, when) {
    try {
      const method = this.iterator.return;
      if (method === undefined || method === null) return outcome.resolve({});
      if (when === 'next round') await undefined;
      whenResolved(this.call(method, []), outcome);
    } catch (error) {
      outcome.reject(error);
    }
  }

  /**
   * @param {Resolvers} step
   * @returns {Resolvers} An outcome of closing that ends the loop.
   */
  finishing({ resolve, reject }) {
    return {
      resolve: (result) =>
        isObject(result) ? resolve({ __proto__: null, done: true }) : reject(notAResultError(this.realm, result)),
      reject,
    };
  }
}

/**
 * @param {Resolvers} step
 * @param {unknown} error
 * @returns {Resolvers} An outcome of closing that makes the loop throw, however the closing went.
 */
function failing(step, error) {
  const fail = () => step.reject(error);
  return { resolve: fail, reject: fail };
}

hideClassFrames(LoopIterator);

module.exports = { LoopIterator, endLoopBody };
