'use strict';

// process.nextTick, queueMicrotask and the drain. They involve no choice, so they are plain FIFOs beside the engine.

const { enqueueMicrotask, runMicrotasks } = require('../../../engine/promises.native');
const { exitState, EXITING } = require('../process/exit_state.js');
const { captureScope, clearScope, endScope, enterScope, isTracking, leaveScope } = require('./async_scope.js');
const { drainFlags, HAS_REJECTIONS, HAS_TICKS } = require('./drain_flags.js');
const { reportRejections } = require('./rejections.js');
const { validateFunction } = require('internal/validators');

const { apply } = Reflect;

// A ring of ticks, each a callback, its argument count, its one argument or all of them, and its scope.
const FIELDS = 4;
const SMALLEST_RING = 256 * FIELDS;
const LARGEST_IDLE_RING = 65536 * FIELDS;
const queue = { ring: newRing(SMALLEST_RING), head: 0, tail: 0 };

/**
 * @param {number} size a power of two
 * @returns {any[]}
 */
function newRing(size) {
  const ring = [];
  for (let i = 0; i < size; i++) ring[i] = undefined;
  return ring;
}

function growRing() {
  const { ring, head } = queue;
  const larger = newRing(ring.length * 2);
  for (let i = 0; i < ring.length; i++) larger[i] = ring[(head + i) & (ring.length - 1)];
  queue.ring = larger;
  queue.head = 0;
  queue.tail = ring.length - FIELDS;
}

/** @param {Function} callback */
function nextTick(callback) {
  if (typeof callback !== 'function') validateFunction(callback, 'callback');
  if (exitState[EXITING] === 1) return;

  // biome-ignore-start lint/complexity/noArguments: a rest parameter would allocate an array for every tick.
  const count = arguments.length - 1;
  let passed;
  if (count === 1) {
    passed = arguments[1];
  } else if (count > 1) {
    passed = new Array(count);
    for (let i = 0; i < count; i++) passed[i] = arguments[i + 1];
  }
  // biome-ignore-end lint/complexity/noArguments: see above.
  const scope = captureScope('TickObject');

  if (((queue.tail + FIELDS) & (queue.ring.length - 1)) === queue.head) growRing();
  const { ring, tail } = queue;
  ring[tail] = callback;
  ring[tail + 1] = count;
  ring[tail + 2] = passed;
  ring[tail + 3] = scope;
  queue.tail = (tail + FIELDS) & (ring.length - 1);
  drainFlags[HAS_TICKS] = 1;
}

function runTicks() {
  while (queue.head !== queue.tail) {
    const { ring, head } = queue;
    const callback = ring[head];
    const count = ring[head + 1];
    const passed = ring[head + 2];
    const scope = ring[head + 3];
    ring[head] = ring[head + 2] = ring[head + 3] = undefined;
    queue.head = (head + FIELDS) & (ring.length - 1);

    enterScope(scope);
    endScope(scope);
    if (count === 0) callback();
    else if (count === 1) callback(passed);
    else apply(callback, undefined, passed);
    leaveScope(scope);
    clearScope();
  }
}

// Source: lib/internal/process/task_queues.js, processTicksAndRejections.
function drain() {
  do {
    runTicks();
    runMicrotasks();
  } while (queue.head !== queue.tail || (drainFlags[HAS_REJECTIONS] === 1 && reportRejections()));
  drainFlags[HAS_TICKS] = drainFlags[HAS_REJECTIONS] = 0;
  if (queue.ring.length > LARGEST_IDLE_RING && queue.head === queue.tail) {
    queue.ring = newRing(SMALLEST_RING);
    queue.head = queue.tail = 0;
  }
}

/**
 * V8 carries the AsyncLocalStorage frame by itself.
 * @param {() => void} callback
 */
function queueMicrotask(callback) {
  if (typeof callback !== 'function') validateFunction(callback, 'callback');
  enqueueMicrotask(isTracking() ? trackedMicrotask(callback) : callback);
}

/** @param {() => void} callback */
function trackedMicrotask(callback) {
  const scope = captureScope('Microtask');
  return () => {
    enterScope(scope);
    endScope(scope);
    callback();
    leaveScope(scope);
  };
}

module.exports = { drain, nextTick, queueMicrotask };
