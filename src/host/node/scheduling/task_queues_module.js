'use strict';

// What Node's library imports from `internal/process/task_queues`.

const { drain, nextTick, queueMicrotask } = require('./ticks.js');

module.exports = { queueMicrotask, setupTaskQueue: () => ({ nextTick, runNextTicks: drain }) };
