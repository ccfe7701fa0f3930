'use strict';

// Loaded into a page's realm. A promise job goes to the microtask queue of its handler's realm, so this is how the
// glue reacts to a promise in the page's own order.

const { then } = Promise.prototype;

/**
 * @param {Promise<unknown>} promise
 * @param {() => void} fulfilled
 * @param {(reason: unknown) => void} rejected
 */
function whenSettled(promise, fulfilled, rejected) {
  then.call(
    promise,
    () => fulfilled(),
    (reason) => rejected(reason),
  );
}

module.exports = { whenSettled };
