'use strict';

// setTimeout, setInterval and queueMicrotask.

const { enqueueMicrotask } = require('../../../engine/realms.native');
const { runClassicScript } = require('../loading/classic_script.js');
const { invoke } = require('../window/errors.js');
const { startTimer } = require('./page_scheduler.native');
const { cancelTask, own, serve } = require('./tasks.js');

/** @param {import('../window/realm.js').Realm} realm */
function installTimers(realm) {
  const { window } = realm;
  /** @type {Map<number, number>} the loop's task for each of the page's ids */
  const active = new Map();
  let lastId = 0;

  /**
   * @param {unknown} handler
   * @param {number} timeout
   * @param {unknown[]} args
   * @param {boolean} repeats
   */
  function start(handler, timeout, args, repeats) {
    const code = typeof handler === 'function' ? undefined : `${handler}`;
    const delay = realm.toLong(timeout);
    // DEVIATION(chromium): an empty string starts no timer.
    if (code === '' || realm.isDestroyed) return 0;
    const id = ++lastId;
    const run = () => {
      if (!repeats) active.delete(id);
      if (code === undefined) invoke(window, /** @type {Function} */ (handler), window, args);
      else runClassicScript(realm, { text: code, url: window._document.URL });
    };
    active.set(id, (repeats ? serve : own)(startTimer(delay, repeats), run));
    return id;
  }

  /** @param {number} given */
  function clear(given) {
    const id = realm.toLong(given);
    const task = active.get(id);
    if (task === undefined) return;
    active.delete(id);
    cancelTask(task);
  }

  Object.assign(window, {
    setTimeout: (/** @type {unknown} */ handler, timeout = 0, /** @type {unknown[]} */ ...args) =>
      start(handler, timeout, args, false),
    setInterval: (/** @type {unknown} */ handler, timeout = 0, /** @type {unknown[]} */ ...args) =>
      start(handler, timeout, args, true),
    clearTimeout: (id = 0) => clear(id),
    clearInterval: (id = 0) => clear(id),
    /** @param {Function} callback */
    queueMicrotask(callback) {
      realm.requireCallback(callback, 'queueMicrotask');
      enqueueMicrotask(() => invoke(window, callback, undefined, []));
    },
  });
  realm.onDestroy(() => {
    for (const id of active.keys()) clear(id);
  });
}

module.exports = { installTimers };
