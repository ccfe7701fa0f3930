'use strict';

// What a callback inherits from the code that scheduled it: the AsyncLocalStorage frame and, only once a program uses
// async_hooks, its async ids. For most programs a scope is `undefined` and costs nothing.

const { engineExtras } = require('../../../engine/values.native');

const { getContinuationPreservedEmbedderData: getFrame, setContinuationPreservedEmbedderData: setFrame } =
  engineExtras();

/** @typedef {unknown} Scope */

/** @type {any} */
let asyncHooks;

class TrackedScope {
  /**
   * @param {string} type
   * @param {object} resource
   */
  constructor(type, resource) {
    this.frame = getFrame();
    this.resource = resource;
    this.id = asyncHooks.newAsyncId();
    this.triggerId = asyncHooks.getDefaultTriggerAsyncId();
    asyncHooks.emitInit(this.id, type, this.triggerId, resource);
  }
}

function startTracking() {
  asyncHooks ??= require('internal/async_hooks');
}

/**
 * @param {string} type its name in async_hooks
 * @param {object} [resource]
 * @returns {Scope}
 */
function captureScope(type, resource) {
  return asyncHooks === undefined ? getFrame() : new TrackedScope(type, resource ?? {});
}

/** @param {Scope} scope */
function enterScope(scope) {
  if (scope === undefined) return;
  if (scope instanceof TrackedScope) {
    setFrame(scope.frame);
    asyncHooks.emitBefore(scope.id, scope.triggerId, scope.resource);
  } else {
    setFrame(scope);
  }
}

/**
 * A callback that throws stays in its scope, for `uncaughtException` listeners to see.
 * @param {Scope} scope
 */
function leaveScope(scope) {
  if (scope !== undefined && scope instanceof TrackedScope) asyncHooks.emitAfter(scope.id);
}

/** @param {Scope} scope one that will not be entered again */
function endScope(scope) {
  if (scope !== undefined && scope instanceof TrackedScope) asyncHooks.emitDestroy(scope.id);
}

/** @param {Scope} scope */
function enterLastTime(scope) {
  enterScope(scope);
  endScope(scope);
}

/** @param {Scope} scope */
function asyncIdOf(scope) {
  return scope instanceof TrackedScope ? scope.id : undefined;
}

function clearScope() {
  setFrame(undefined);
}

/**
 * Hides what `body` schedules from async_hooks.
 * @template T
 * @param {() => T} body
 */
function untracked(body) {
  const tracking = asyncHooks;
  asyncHooks = undefined;
  try {
    return body();
  } finally {
    asyncHooks = tracking;
  }
}

const isTracking = () => asyncHooks !== undefined;

module.exports = {
  asyncIdOf,
  captureScope,
  clearScope,
  endScope,
  enterLastTime,
  enterScope,
  isTracking,
  leaveScope,
  startTracking,
  untracked,
};
