'use strict';

// What node:worker_threads takes from `internal/worker`, for a process that has only its main thread.

const { unsupported } = require('../realm/unsupported.js');

const environmentData = new Map();

module.exports = {
  Worker: unsupported('worker_threads.Worker'),
  InternalWorker: unsupported('module.register'),
  postMessageToThread: unsupported('worker_threads.postMessageToThread'),
  isMainThread: true,
  isInternalThread: false,
  ownsProcessState: true,
  threadId: 0,
  threadName: '',
  resourceLimits: {},
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
  /** @param {unknown} key */
  getEnvironmentData: (key) => environmentData.get(key),
  /** @type {(key: unknown, value: unknown) => void} */
  setEnvironmentData: (key, value) =>
    void (value === undefined ? environmentData.delete(key) : environmentData.set(key, value)),
};
