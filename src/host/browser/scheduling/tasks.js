'use strict';

// Holds the callbacks of the loop's tasks, runs them, and performs the microtask checkpoints.

const { hooks } = require('../../../engine/hooks');
const { runMicrotasks: runGlueJobs } = require('../../../engine/promises.native');
const { runMicrotasks } = require('../../../engine/realms.native');
const { cancel, expect, nextTask, post } = require('./page_scheduler.native');

// The values of TaskKind in src/loop/task.h and of Urgency in src/loop/browser_loop.h.
const TaskKind = Object.freeze({ message: 7, input: 13, network: 14, document: 15, posted: 16, continuation: 17 });
const Urgency = Object.freeze({ 'user-blocking': 0, 'user-visible': 1, background: 2 });

/** @type {((() => void) | undefined)[]} by task id */
const callbacks = [];
/** @type {boolean[]} */
const runsAgain = [];
/** How many calls into the page are on the stack. */
let depth = 0;
let afterCheckpoint = () => {};
/** @type {((callback: () => void) => () => void) | null} */
let wrap = null;

/**
 * @param {number} task
 * @param {() => void} callback runs once
 */
function own(task, callback) {
  callbacks[task] = wrap === null ? callback : wrap(callback);
  runsAgain[task] = false;
  return task;
}

/**
 * @param {number} task
 * @param {() => void} callback runs until the task is cancelled
 */
function serve(task, callback) {
  callbacks[task] = wrap === null ? callback : wrap(callback);
  runsAgain[task] = true;
  return task;
}

/**
 * @param {number} kind
 * @param {() => void} callback
 */
function queueTask(kind, callback, delay = 0) {
  return own(post(kind, delay, Urgency['user-visible']), callback);
}

/**
 * For what would come from another process.
 * @param {number} kind
 * @param {number} latency
 * @param {() => void} callback
 */
function expectTask(kind, latency, callback) {
  return own(expect(kind, latency), callback);
}

/** @param {number} task one that has not run for the last time: its id may be another's by then */
function cancelTask(task) {
  callbacks[task] = undefined;
  cancel(task);
}

/** https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint, if the stack is empty. */
function checkpoint() {
  if (depth > 0) return;
  depth++;
  try {
    runMicrotasks();
  } finally {
    depth--;
  }
  afterCheckpoint();
}

/** @param {typeof wrap} wrapper applies to each task that is asked for from now on */
function wrapCallbacks(wrapper) {
  wrap = wrapper;
}

/** @param {() => void} steps */
function onCheckpointEnd(steps) {
  afterCheckpoint = steps;
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script
 * @template T
 * @param {() => T} steps may call into the page
 */
function inScript(steps) {
  depth++;
  try {
    return steps();
  } finally {
    depth--;
    checkpoint();
  }
}

/**
 * Parsing and loading go on in promise jobs of the glue's own queue, which so belong to the task that caused them.
 * They can settle a promise of the page's, whose reactions can start more loading.
 */
function finishJobs() {
  for (let round = 0; round < 2; round++) {
    checkpoint();
    runGlueJobs();
  }
  checkpoint();
}

hooks.runTasks = () => {
  for (let task = nextTask(); task >= 0; task = nextTask()) {
    const callback = /** @type {() => void} */ (callbacks[task]);
    if (!runsAgain[task]) callbacks[task] = undefined;
    callback();
    finishJobs();
  }
};

module.exports = {
  TaskKind,
  Urgency,
  cancelTask,
  checkpoint,
  expectTask,
  finishJobs,
  inScript,
  onCheckpointEnd,
  own,
  queueTask,
  serve,
  wrapCallbacks,
};
