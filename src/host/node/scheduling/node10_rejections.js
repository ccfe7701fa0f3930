'use strict';

// Source: Node 10 lib/internal/process/promises.js. An unheard rejection is only a warning, and one that is caught
// while its batch is being reported is left out.

const { hooks } = require('../../../engine/hooks');
const { describe } = require('../../../engine/values.native');
const { process } = require('../realm/process_object.js');
const { drainFlags, HAS_REJECTIONS } = require('./drain_flags.js');

/** @typedef {{ promise: Promise<unknown>, reason: any, id: number, reported: boolean }} Rejection */

/** @type {WeakMap<Promise<unknown>, Rejection>} */
const unhandled = new WeakMap();
const FixedQueue = require('internal/fixed_queue');
const toReport = new FixedQueue();
const handledLate = new FixedQueue();
let lastId = 0;

function listenForRejections() {
  hooks.promiseRejection = (handlerAdded, promise, reason) => {
    if (handlerAdded) {
      const rejection = unhandled.get(promise);
      unhandled.delete(promise);
      if (!rejection?.reported) return;
      handledLate.push(rejection);
    } else {
      const rejection = { promise, reason, id: ++lastId, reported: false };
      unhandled.set(promise, rejection);
      toReport.push(rejection);
    }
    drainFlags[HAS_REJECTIONS] = 1;
  };
}

function processPromiseRejections() {
  while (!handledLate.isEmpty()) {
    const { promise, id } = handledLate.shift();
    if (process.emit('rejectionHandled', promise)) continue;
    process.emitWarning(
      `Promise rejection was handled asynchronously (rejection id: ${id})`,
      'PromiseRejectionHandledWarning',
    );
  }

  let reportedAny = false;
  for (let id = 0, lastOfBatch = lastId; id < lastOfBatch && !toReport.isEmpty(); ) {
    /** @type {Rejection} */
    const rejection = toReport.shift();
    id = rejection.id;
    if (!unhandled.has(rejection.promise)) continue;
    rejection.reported = reportedAny = true;
    if (!process.emit('unhandledRejection', rejection.reason, rejection.promise)) warn(rejection);
  }
  return reportedAny || !toReport.isEmpty();
}

let hasWarnedOfDeprecation = false;

/** @param {Rejection} rejection */
function warn({ reason, id }) {
  const type = 'UnhandledPromiseRejectionWarning';
  process.emitWarning(reason instanceof Error ? `${reason.stack}` : describe(reason), type);
  process.emitWarning(`Unhandled promise rejection. (rejection id: ${id})`, type);
  if (hasWarnedOfDeprecation) return;
  hasWarnedOfDeprecation = true;
  process.emitWarning(
    'Unhandled promise rejections end the process in later versions.',
    'DeprecationWarning',
    'DEP0018',
  );
}

module.exports = { listenForRejections, processPromiseRejections };
