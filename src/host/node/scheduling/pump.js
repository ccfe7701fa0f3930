'use strict';

// Runs the tasks that the loop hands out. A call into C++ is far cheaper than a call into JavaScript, so this asks.

const { hooks } = require('../../../engine/hooks');
const { nextTask } = require('./scheduler.native');
const { clearScope } = require('./async_scope.js');
const { runHandleTask } = require('./handles.js');
const { runImmediate } = require('./immediates.js');
const { finishRequest } = require('./requests.js');
const { drain } = require('./ticks.js');
const { runTimer } = require('./timeouts.js');
const { emitBeforeExit, emitExit } = require('../process/exit.js');
const { runEntry } = require('../process/start.js');

// The values of TaskKind in src/loop/task.h.
const NONE = 0;
const DRAIN = 1;
const TIMER = 2;
const IMMEDIATE = 3;
const REQUEST = 4;
const READY = 5;
const DEFERRED = 6;
const MESSAGE = 7;
const HANGUP = 8;
const CLOSE = 9;
const ENTRY = 10;
const BEFORE_EXIT = 11;
const EXIT = 12;

hooks.runTasks = function runTasks() {
  while (runNextTask());
};

// Not the loop's own body: code that V8 optimizes in mid-loop cannot treat this module's constants as constant.
function runNextTask() {
  clearScope();
  const task = nextTask();
  const kind = task & 15;
  if (kind === NONE) return false;
  if (kind === TIMER) runTimer(task >> 4);
  else if (kind === IMMEDIATE) runImmediate(task >> 4);
  else if (kind === DRAIN) drain();
  else runOtherTask(kind, task >> 4);
  return true;
}

/**
 * @param {number} kind
 * @param {number} id
 */
function runOtherTask(kind, id) {
  if (kind === MESSAGE) runHandleTask(id, 'onMessage');
  else if (kind === REQUEST) finishRequest(id);
  else if (kind === READY) runHandleTask(id, 'onReady');
  else if (kind === DEFERRED) runHandleTask(id, 'onDeferred');
  else if (kind === HANGUP) runHandleTask(id, 'onHangup');
  else if (kind === CLOSE) runHandleTask(id, 'onClose');
  else if (kind === ENTRY) runEntry();
  else if (kind === BEFORE_EXIT) emitBeforeExit();
  else if (kind === EXIT) emitExit();
}
