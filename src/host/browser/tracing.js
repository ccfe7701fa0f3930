'use strict';

// Tells a trace what its loop cannot: which listeners wait, and which event is being dispatched.

const { hooks } = require('../../engine/hooks');
const { dispatching, errorReported, listenerAdded, listenerRemoved } = require('../../engine/probes.native');
const { internal } = require('./dom/jsdom.js');
const { page } = require('./window/realm.js');

/** @type {WeakMap<object[], Map<object, number>>} by jsdom's list for one target and type: each listener's job */
const jobsByList = new WeakMap();

/**
 * A listener also goes when it has run once, or is aborted.
 * @param {any} target
 * @param {string} type
 */
function forgetRemoved(target, type) {
  const list = target._eventListeners?.[type];
  const jobs = jobsByList.get(list);
  if (!jobs || jobs.size === list.length) return;
  const present = new Set(list);
  for (const [listener, job] of jobs) if (!present.has(listener) && jobs.delete(listener)) listenerRemoved(job);
}

function startTracing() {
  page.isTraced = true;
  hooks.errorReported = errorReported;
  const { prototype } = internal('living/events/EventTarget-impl').implementation;
  const { addEventListener, removeEventListener, _dispatch: dispatch } = prototype;
  let dispatchedType = '';

  Object.assign(prototype, {
    /** @type {(this: any, type: string, ...rest: unknown[]) => void} */
    addEventListener(type, ...rest) {
      addEventListener.call(this, type, ...rest);
      const list = this._eventListeners?.[type];
      if (!list?.length) return;
      const jobs = jobsByList.get(list) ?? new Map();
      jobsByList.set(list, jobs);
      if (!jobs.has(list.at(-1))) jobs.set(list.at(-1), listenerAdded(type));
    },
    /** @type {(this: any, type: string, ...rest: unknown[]) => void} */
    removeEventListener(type, ...rest) {
      removeEventListener.call(this, type, ...rest);
      forgetRemoved(this, type);
    },
    /** @type {(this: any, event: { type: string }, ...rest: unknown[]) => boolean} */
    _dispatch(event, ...rest) {
      const outerType = dispatchedType;
      dispatchedType = event.type;
      dispatching(event.type);
      try {
        return dispatch.call(this, event, ...rest);
      } finally {
        dispatchedType = outerType;
        dispatching(outerType);
        forgetRemoved(this, event.type);
      }
    },
  });
}

module.exports = { startTracing };
