'use strict';

// Where agents take turns, each Atomics call offers the others theirs, and a wait passes on the program's clock.

const turns = require('./atomics.native');

const { notify: engineNotify, wait: engineWait } = Atomics;
const { apply } = Reflect;
const { max, min, trunc } = Math;

const POLLS = ['compareExchange', 'exchange', 'load', 'pause'];
const ACCESSES = [...POLLS, 'add', 'and', 'or', 'store', 'sub', 'waitAsync', 'xor'];
const EVERYBODY = 2 ** 32;

/** @type {(array: Int32Array, index: unknown) => number} for arguments that the engine has accepted */
const offsetOf = (array, index) => (trunc(Number(index)) || 0) * array.BYTES_PER_ELEMENT;

const blocking = {
  /** @type {(array: any, index: number, value: any, timeout: any) => string} */
  wait(array, index, value, timeout) {
    if (!turns.takesTurns()) return engineWait(array, index, value, timeout);
    const milliseconds = +timeout;
    turns.touch(true);
    const outcome = engineWait(array, index, value, 0);
    if (outcome === 'not-equal' || milliseconds <= 0) return outcome;
    return turns.waitForNotify(array, offsetOf(array, index), milliseconds || Infinity) ? 'ok' : 'timed-out';
  },

  // DEVIATION(gyre): those in `wait` are woken before those in `waitAsync`, which the engine holds.
  /** @type {(array: any, index: number, count: any) => number} */
  notify(array, index, count) {
    if (!turns.takesTurns()) return engineNotify(array, index, count);
    engineNotify(array, index, 0);
    const most = count === undefined ? EVERYBODY : min(max(trunc(+count) || 0, 0), EVERYBODY);
    turns.touch(false);
    const woken = turns.notify(array, offsetOf(array, index), most);
    return woken + engineNotify(array, index, most - woken);
  },
};

/** This may run in a snapshot, ahead of code that keeps its own references. */
function replaceBlockingAtomics() {
  Object.assign(Atomics, blocking);
}

/** Where agents run in parallel, the engine's own functions stay. */
function replaceOtherAtomics() {
  if (!turns.takesTurns()) return;
  for (const name of ACCESSES) {
    const access = Reflect.get(Atomics, name);
    const mayBePolling = POLLS.includes(name);
    const methods = {
      /** @param {unknown[]} args */
      [name](...args) {
        turns.touch(mayBePolling);
        return apply(access, Atomics, args);
      },
    };
    Object.defineProperty(methods[name], 'length', { value: access.length });
    Object.assign(Atomics, methods);
  }
}

/** @param {any} global of a new context, which then uses this one's functions */
function shareAtomicsWith(global) {
  // A sandbox may hide it.
  if (!turns.takesTurns() || !global.Atomics) return;
  for (const name of [...ACCESSES, 'notify', 'wait']) global.Atomics[name] = Reflect.get(Atomics, name);
}

module.exports = { shareAtomicsWith, replaceBlockingAtomics, replaceOtherAtomics };
