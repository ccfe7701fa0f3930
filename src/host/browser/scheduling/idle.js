'use strict';

// https://w3c.github.io/requestidlecallback/

const { tagged } = require('../dom/idl.js');
const { invoke } = require('../window/errors.js');
const { idleDeadline, readClock, requestIdle } = require('./page_scheduler.native');
const { withSchedulingState } = require('./prioritized.js');
const { cancelTask, own } = require('./tasks.js');

class IdleDeadline {
  #end = idleDeadline();

  get didTimeout() {
    return this.#end === undefined;
  }

  timeRemaining() {
    return Math.max((this.#end ?? 0) - readClock(), 0);
  }
}

/** @param {import('../window/realm.js').Realm} realm */
function installIdleCallbacks(realm) {
  const { window } = realm;
  /** @type {Map<number, number>} the loop's task for each of the page's ids */
  const waiting = new Map();
  let lastId = 0;

  /**
   * @param {Function} callback
   * @param {{ timeout?: number }} [options]
   */
  function requestIdleCallback(callback, options) {
    realm.requireCallback(callback, 'requestIdleCallback');
    const id = ++lastId;
    const run = () => {
      waiting.delete(id);
      if (realm.isDestroyed) return;
      const call = () => withSchedulingState({ priority: 'background' }, () => callback(new IdleDeadline()));
      invoke(window, call, undefined, []);
    };
    waiting.set(id, own(requestIdle((options?.timeout ?? 0) >>> 0), run));
    return id;
  }

  /** @param {number} given */
  function cancelIdleCallback(given) {
    const id = realm.toLong(given);
    const task = waiting.get(id);
    waiting.delete(id);
    if (task !== undefined) cancelTask(task);
  }

  Object.assign(window, { requestIdleCallback, cancelIdleCallback }, tagged({ IdleDeadline }));
}

module.exports = { installIdleCallbacks };
