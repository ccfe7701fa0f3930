'use strict';

// No other thread runs JavaScript, so a wait that begins can only time out. Its time must pass on the program's clock.

const { stall } = require('../../common/time.native');
const { TIMEOUT_MAX } = require('./timer_delay.js');

const { wait: engineWait } = Atomics;

const methods = {
  /** @type {(array: any, index: number, value: any, timeout: unknown) => string} */
  wait(array, index, value, timeout) {
    const milliseconds = Number(timeout);
    if (!(milliseconds > 0 && milliseconds <= TIMEOUT_MAX)) return engineWait(array, index, value, milliseconds);
    const outcome = engineWait(array, index, value, 0);
    if (outcome === 'timed-out') stall(milliseconds);
    return outcome;
  },
};
Object.assign(Atomics, methods);
