'use strict';
// What the code inserted by legacy_await.js calls.

const { apply, bind, isInPrototypeChain } = require('./built_ins.js');
const { hideFrames } = require('./helper_frames.js');
const { DelegateIterator } = require('./legacy_delegate_iterator.js');
const { getAsyncIterator } = require('./legacy_iterators.js');
const { LoopIterator, endLoopBody } = require('./legacy_loop_iterator.js');
const { LegacyRealm } = require('./legacy_realm.js');
const { interceptMethod } = require('./native_methods.js');

/** @param {typeof globalThis} global */
function createLegacyAwaitRuntime(global) {
  const realm = new LegacyRealm(global);
  delayPromisesGivenToReturn(global);
  const runtime = {
    /** @param {unknown} value */
    operand: (value) => realm.operand(value),
    /** @type {(iterable: unknown, description: string) => object} */
    loop: (iterable, description) => new LoopIterator(realm, getAsyncIterator(realm, iterable, description)),
    endLoopBody,
    /** @type {(iterable: unknown, description: string) => object} */
    delegate: (iterable, description) => new DelegateIterator(realm, getAsyncIterator(realm, iterable, description)),
  };
  hideFrames(runtime.operand, runtime.loop, runtime.delegate);
  return runtime;
}

/**
 * `generator.return(promise)` awaits inside V8, where no source can be rewritten, and not until earlier requests are
 * done. Disguised as a plain thenable, the promise takes the old path at that moment.
 * @param {typeof globalThis} global
 */
function delayPromisesGivenToReturn(global) {
  // Only syntax leads to a realm's async generator prototype.
  const sample = global === globalThis ? async function* () {} : global.eval('(async function* () {})');
  const promisePrototype = global.Promise.prototype;
  interceptMethod(Object.getPrototypeOf(sample.prototype), 'return', (nativeReturn, generator, args) => {
    const value = args[0];
    const then = isInPrototypeChain(promisePrototype, value) ? value.then : undefined;
    // biome-ignore lint/suspicious/noThenProperty: a thenable is the point
    return apply(nativeReturn, generator, [typeof then === 'function' ? { then: bind(then, value) } : value]);
  });
}

module.exports = { createLegacyAwaitRuntime };
