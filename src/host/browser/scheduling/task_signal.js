'use strict';

// https://wicg.github.io/scheduling-apis/#sec-controlling-tasks

const { defineEventHandler, dispatchTrusted, domException, tagged } = require('../dom/idl.js');
const { interfaceOf } = require('../dom/interfaces.js');
const { setUrgency } = require('./page_scheduler.native');
const { Urgency } = require('./tasks.js');

/** @typedef {keyof typeof Urgency} Priority */
/** @typedef {import('../window/realm.js').Realm} Realm */

/**
 * @typedef {object} PriorityState
 * @property {Priority} priority
 * @property {Set<number>} tasks those that follow it and have not run
 * @property {object[]} dependents signals that follow it
 * @property {boolean} isChanging
 */

/** @type {WeakMap<object, PriorityState>} by TaskSignal */
const priorityStates = new WeakMap();

/**
 * @param {Realm} realm
 * @param {unknown} value
 */
function toPriority(realm, value) {
  const name = `${value}`;
  if (Object.hasOwn(Urgency, name)) return /** @type {Priority} */ (name);
  throw new realm.TypeError(`The provided value '${name}' is not a valid enum value of type TaskPriority.`);
}

/** @param {Realm} realm */
function createTaskSignalClasses(realm) {
  const { window } = realm;

  class TaskPriorityChangeEvent extends interfaceOf(window, 'Event') {
    #previousPriority;

    /**
     * @param {string} type
     * @param {{ previousPriority: unknown }} init
     */
    constructor(type, init) {
      super(type, init);
      this.#previousPriority = toPriority(realm, init?.previousPriority);
    }

    get previousPriority() {
      return this.#previousPriority;
    }
  }

  class TaskSignal extends interfaceOf(window, 'AbortSignal') {
    /**
     * @param {object[]} signals
     * @param {{ priority?: any }} init
     */
    static any(signals, { priority = 'user-visible' } = {}) {
      const source = priorityStates.get(priority);
      const signal = interfaceOf(window, 'AbortSignal').any(signals);
      givePriority(signal, source?.priority ?? priority);
      source?.dependents.push(signal);
      return signal;
    }

    get priority() {
      return priorityStates.get(this)?.priority;
    }
  }
  defineEventHandler(TaskSignal.prototype, 'prioritychange');

  class TaskController extends interfaceOf(window, 'AbortController') {
    constructor({ priority = 'user-visible' } = {}) {
      super();
      givePriority(this.signal, priority);
    }

    /** @param {unknown} priority */
    setPriority(priority) {
      change(this.signal, toPriority(realm, priority));
    }
  }

  /**
   * @param {object} signal
   * @param {unknown} priority
   */
  function givePriority(signal, priority) {
    Object.setPrototypeOf(signal, TaskSignal.prototype);
    const state = { priority: toPriority(realm, priority), tasks: new Set(), dependents: [], isChanging: false };
    priorityStates.set(signal, state);
  }

  /**
   * @param {object} signal
   * @param {Priority} priority
   */
  function change(signal, priority) {
    const state = /** @type {PriorityState} */ (priorityStates.get(signal));
    if (state.isChanging) {
      throw domException(
        window,
        'NotAllowedError',
        'Cannot change priority when a prioritychange event is in progress.',
      );
    }
    const previousPriority = state.priority;
    if (previousPriority === priority) return;
    Object.assign(state, { priority, isChanging: true });
    for (const task of state.tasks) setUrgency(task, Urgency[priority]);
    dispatchTrusted(signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
    for (const dependent of state.dependents) change(dependent, priority);
    state.isChanging = false;
  }

  return tagged({ TaskController, TaskPriorityChangeEvent, TaskSignal });
}

module.exports = { createTaskSignalClasses, priorityStates, toPriority };
