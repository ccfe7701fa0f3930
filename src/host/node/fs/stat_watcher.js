'use strict';

// fs.watchFile. Source: libuv src/fs-poll.c.

const { clearTimeout, setTimeout } = require('timers');
const { STAT_FIELDS } = require('./file_status.js');
const { FSReqCallback, perform } = require('./perform.js');

// The device, mode, owners, inode and size, and every time but that of access.
const COMPARED_FIELDS = [0, 1, 3, 4, 7, 8, 12, 13, 14, 15, 16, 17];

class StatWatcher {
  #Fields;
  /** @type {any} the last status that could be read */
  #known;
  /** @type {number | undefined} zero or an errno value, once the first poll is over */
  #lastResult;
  /** @type {any} */
  #timer;
  #isReferenced = true;
  #isClosed = false;
  /** @type {(status: number, nowAndBefore: Float64Array | BigInt64Array) => void} */
  onchange = () => {};

  /** @param {boolean} asBigInts */
  constructor(asBigInts) {
    this.#Fields = asBigInts ? BigInt64Array : Float64Array;
    this.#known = new this.#Fields(STAT_FIELDS);
  }

  /** @type {(path: string | Uint8Array, interval: number) => number} */
  start(path, interval) {
    const fields = new this.#Fields(2 * STAT_FIELDS);
    const request = new FSReqCallback();
    request.oncomplete = (_, result) => {
      if (this.#isClosed) return;
      this.#timer = setTimeout(() => this.start(path, interval), Math.min(interval, 2 ** 31 - 1));
      if (!this.#isReferenced) this.#timer.unref();
      this.#compare(/** @type {number} */ (result), fields);
    };
    perform(request, 'status', [path, true, fields instanceof BigInt64Array, fields], (result) => result);
    return 0;
  }

  /** @type {(result: number, fields: Float64Array | BigInt64Array) => void} */
  #compare(result, fields) {
    const isFirstSuccess = result === 0 && this.#lastResult === undefined;
    const differs =
      result !== this.#lastResult || (result === 0 && COMPARED_FIELDS.some((i) => fields[i] !== this.#known[i]));
    fields.set(this.#known, STAT_FIELDS);
    if (result === 0) this.#known = fields.slice(0, STAT_FIELDS);
    this.#lastResult = result;
    if (differs && !isFirstSuccess) this.onchange(result, fields);
  }

  ref() {
    this.#isReferenced = true;
    this.#timer?.ref();
  }

  unref() {
    this.#isReferenced = false;
    this.#timer?.unref();
  }

  close() {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  // The library asks for the trigger of the 'stop' event. This watcher has no async id of its own.
  getAsyncId() {
    return undefined;
  }
}

module.exports = { StatWatcher };
