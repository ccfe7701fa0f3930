'use strict';

// https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections

const { hooks } = require('../../../engine/hooks');
const { promiseDetails } = require('../../../engine/promises.native');
const { currentStack } = require('../../../engine/scripts.native');
const { fireAnEvent } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');
const { TaskKind, onCheckpointEnd, queueTask } = require('../scheduling/tasks.js');
const { printUncaught } = require('./errors.js');
const { isError } = require('./format.js');
const { realmThatMade } = require('./realm.js');

const PromiseRejectionEvent = internal('idl/PromiseRejectionEvent');
const REJECTED_WITH_NO_HANDLER = 0;

/** @type {Map<Promise<unknown>, import('../../../engine/hooks').SourceLocation | undefined>} not yet reported */
const unhandled = new Map();
/** @type {Promise<unknown>[]} those of them that no task has been queued for */
let recent = [];
/** @type {WeakSet<Promise<unknown>>} */
const reported = new WeakSet();

/**
 * Returns false if a listener has prevented the default.
 * @param {string} type
 * @param {Promise<unknown>} promise
 */
function announce(type, promise) {
  const init = { promise, reason: promiseDetails(promise)[1], cancelable: type === 'unhandledrejection' };
  return fireAnEvent(type, realmThatMade(promise).window, PromiseRejectionEvent, init);
}

/** @param {Promise<unknown>} promise */
function report(promise) {
  const { window, isDestroyed } = realmThatMade(promise);
  if (unhandled.has(promise) && !isDestroyed && announce('unhandledrejection', promise)) {
    printUncaught(window, 'Uncaught (in promise)', promiseDetails(promise)[1], unhandled.get(promise));
  }
  if (unhandled.delete(promise)) reported.add(promise);
}

/** @returns {import('../../../engine/hooks').SourceLocation | undefined} */
function locateRejection() {
  // The first two frames are this function and the hook.
  const frame = currentStack(3)[2];
  return frame && [frame[2], frame[3], frame[4] - 1, frame[4], ''];
}

hooks.promiseRejection = (event, promise, reason) => {
  if (event === REJECTED_WITH_NO_HANDLER) {
    // An error knows where it was made.
    unhandled.set(promise, isError(reason) ? undefined : locateRejection());
    recent.push(promise);
  } else if (!unhandled.delete(promise) && reported.delete(promise)) {
    queueTask(TaskKind.document, () => announce('rejectionhandled', promise));
  }
};

onCheckpointEnd(() => {
  if (recent.length === 0) return;
  const promises = recent.filter((promise) => unhandled.has(promise));
  recent = [];
  if (promises.length > 0) queueTask(TaskKind.document, () => promises.forEach(report));
});
