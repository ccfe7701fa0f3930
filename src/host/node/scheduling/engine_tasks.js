'use strict';

// V8's own tasks, such as finalizers, arrive in the poll phase and do not keep the loop alive.

const { runPostedTasks, runTask } = require('../../../engine/platform.native');
const { connect } = require('./scheduler.native');
const { drainFlags } = require('./drain_flags.js');
const { ownHandle } = require('./handles.js');
const { setTimeout } = require('./timeouts.js');

function connectToLoop() {
  ownHandle(connect(drainFlags), {
    type: 'EngineTasks',
    scope: undefined,
    hasRef: () => false,
    onReady() {
      for (const [task, delay] of runPostedTasks()) setTimeout(runTask, Math.min(delay, 2 ** 31 - 1), task).unref();
    },
  });
}

module.exports = { connectToLoop };
