'use strict';

// What Node's library imports from `internal/timers`.

const { Immediate } = require('./immediates.js');
const { Timeout, start } = require('./timeouts.js');
const { TIMEOUT_MAX, getTimerDuration } = require('./timer_delay.js');

module.exports = {
  Immediate,
  Timeout,
  TIMEOUT_MAX,
  getTimerDuration,
  insert: start,
  kTimeout: Symbol('timeout'),
  /** @type {(callback: Function, delay: number) => unknown} */
  setUnrefTimeout: (callback, delay) => start(new Timeout(callback, delay, undefined, false, false)),
  /** @type {(spent: unknown, callback: Function, delay: number, argument: unknown) => unknown} */
  reuseOrCreateUnrefTimeout: (_spent, callback, delay, argument) =>
    start(new Timeout(callback, delay, [argument], false, false)),
  // The phases are pumped by ./pump.js.
  getTimerCallbacks: () => ({}),
};
