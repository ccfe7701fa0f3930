'use strict';

// https://wicg.github.io/scheduling-apis/#sec-scheduler

const { engineExtras } = require('../../../engine/values.native');
const { implForWrapper, tagged } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');
const { post } = require('./page_scheduler.native');
const { priorityStates, toPriority } = require('./task_signal.js');
const { TaskKind, Urgency, cancelTask, inScript, own } = require('./tasks.js');

const AbortSignal = internal('idl/AbortSignal');
// V8 carries this value from each `await` or `then` to its continuation.
const { getContinuationPreservedEmbedderData: currentState, setContinuationPreservedEmbedderData: setState } =
  engineExtras();

/**
 * What `scheduler.yield` inherits. With no priority of its own, a task follows its signal's.
 * @typedef {{ priority?: import('./task_signal.js').Priority, signal?: object }} SchedulingState
 */

/**
 * @template T
 * @param {SchedulingState} state
 * @param {() => T} steps
 */
function withSchedulingState(state, steps) {
  setState(state);
  try {
    return steps();
  } finally {
    setState(undefined);
  }
}

/** @param {import('../window/realm.js').Realm} realm */
function createScheduler(realm) {
  /**
   * @param {number} kind
   * @param {SchedulingState} state
   * @param {number} delay
   * @param {() => unknown} callback
   */
  function schedule(kind, state, delay, callback) {
    const signal = implForWrapper(state.signal);
    if (signal?.aborted) return realm.Promise.reject(signal.reason);
    const { promise, resolve, reject } = realm.Promise.withResolvers();
    const followed = state.signal && !state.priority ? priorityStates.get(state.signal) : undefined;
    let hasStarted = false;

    const task = post(kind, delay, Urgency[state.priority ?? followed?.priority ?? 'user-visible']);
    function abort() {
      reject(signal.reason);
      if (hasStarted) return;
      followed?.tasks.delete(task);
      cancelTask(task);
    }
    function run() {
      try {
        resolve(withSchedulingState(state, callback));
      } catch (error) {
        reject(error);
      }
      signal?._removeAlgorithm(abort);
    }
    own(task, () => {
      hasStarted = true;
      followed?.tasks.delete(task);
      if (!realm.isDestroyed) inScript(run);
    });
    followed?.tasks.add(task);
    signal?._addAlgorithm(abort);
    return promise;
  }

  class Scheduler {
    /**
     * @param {() => unknown} callback
     * @param {{ priority?: unknown, signal?: object, delay?: number }} [options]
     */
    postTask(callback, options) {
      try {
        realm.requireCallback(callback, 'postTask');
        const { delay = 0, priority, signal } = options ?? {};
        if (signal !== undefined) AbortSignal.convert(realm.window, signal, { context: "The option 'signal'" });
        const milliseconds = Math.trunc(delay);
        if (!(milliseconds >= 0 && milliseconds <= Number.MAX_SAFE_INTEGER)) {
          throw new realm.TypeError("The option 'delay' is outside the 'unsigned long long' value range.");
        }
        const state = { signal, priority: priority === undefined ? undefined : toPriority(realm, priority) };
        return schedule(TaskKind.posted, state, milliseconds, callback);
      } catch (error) {
        return realm.Promise.reject(error);
      }
    }

    yield() {
      return schedule(TaskKind.continuation, currentState() ?? {}, 0, () => {});
    }
  }

  return { ...tagged({ Scheduler }), scheduler: new Scheduler() };
}

module.exports = { createScheduler, withSchedulingState };
