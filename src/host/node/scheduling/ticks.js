'use strict';

// process.nextTick, queueMicrotask and the drain. They involve no choice, so they are plain FIFOs beside the engine.

const { enqueueMicrotask, runMicrotasks } = require('../../../engine/promises.native');
const { exitState, EXITING } = require('../process/exit_state.js');
const { captureScope, clearScope, enterLastTime, isTracking, leaveScope } = require('./async_scope.js');
const { drainFlags, HAS_REJECTIONS, HAS_TICKS } = require('./drain_flags.js');
const { reportRejections } = require('./rejections.js');
const { validateFunction } = require('internal/validators');

const { apply } = Reflect;

// Ticks wait in a chain of short arrays, each as a callback and its one argument. A fresh array is in the young heap,
// where storing a callback is cheapest. Its last place, a power of two, holds the next array.
const LINK = 256;
const NO_ARGUMENT = Symbol('no argument');

/** @type {() => any[]} */
const newChunk = Array.prototype.slice.bind(Array.from({ length: LINK + 1 }));

const firstChunk = newChunk();
const queue = { headChunk: firstChunk, head: 0, tailChunk: firstChunk, tail: 0 };

/** @type {typeof import('../../../engine/probes.native') | undefined} */
let probes;

function traceTicks() {
  probes = require('../../../engine/probes.native');
}

const hasTicks = () => queue.headChunk[queue.head] !== undefined;

/**
 * @param {Function} callback
 * @param {unknown} argument
 */
function enqueue(callback, argument) {
  const { tailChunk, tail } = queue;
  // Nothing has changed yet if this call overflows the stack.
  if (tail === LINK - 2) queue.tailChunk = tailChunk[LINK] = newChunk();
  tailChunk[tail + 1] = argument;
  tailChunk[tail] = callback;
  queue.tail = (tail + 2) & (LINK - 1);
  drainFlags[HAS_TICKS] = 1;
}

// biome-ignore-start lint/complexity/noArguments: a rest parameter would allocate an array for every tick.
/** @param {Function} callback */
function nextTick(callback) {
  if (typeof callback !== 'function') validateFunction(callback, 'callback');
  if (exitState[EXITING] === 1) return;
  const scope = captureScope('TickObject');
  // An entry of its own leaves the callback's stack as it is.
  if (probes !== undefined) enqueue(probes.tickStarted, probes.tickQueued());
  if (scope === undefined && arguments.length <= 2) {
    enqueue(callback, arguments.length === 2 ? arguments[1] : NO_ARGUMENT);
  } else {
    const args = new Array(arguments.length - 1);
    for (let i = 0; i < args.length; i++) args[i] = arguments[i + 1];
    enqueue(runFullTick, { callback, args, scope });
  }
}
// biome-ignore-end lint/complexity/noArguments: see above.

/** @param {{ callback: Function, args: unknown[], scope: unknown }} tick */
function runFullTick({ callback, args, scope }) {
  enterLastTime(scope);
  if (args.length === 2) callback(args[0], args[1]);
  else apply(callback, undefined, args);
  leaveScope(scope);
}

/**
 * One chunk at a time, for the reason given in ./pump.js.
 * @returns {boolean} whether to go on
 */
function runChunk() {
  const chunk = queue.headChunk;
  let head = queue.head;
  do {
    const argument = chunk[head + 1];
    const callback = chunk[head];
    if (callback === undefined) return false;
    chunk[head] = chunk[head + 1] = undefined;
    queue.head = head = (head + 2) & (LINK - 1);
    if (head === 0) {
      queue.headChunk = chunk[LINK];
      // Else a dead chunk in the old heap would keep every later one alive.
      chunk[LINK] = undefined;
    }
    if (argument === NO_ARGUMENT) callback();
    else callback(argument);
    clearScope();
  } while (head !== 0);
  return true;
}

// Source: lib/internal/process/task_queues.js, processTicksAndRejections.
function drain() {
  do {
    while (runChunk());
    runMicrotasks();
  } while (hasTicks() || (drainFlags[HAS_REJECTIONS] === 1 && reportRejections(probes)));
  drainFlags[HAS_TICKS] = drainFlags[HAS_REJECTIONS] = 0;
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
    enterLastTime(scope);
    callback();
    leaveScope(scope);
  };
}

module.exports = { drain, nextTick, queueMicrotask, traceTicks };
