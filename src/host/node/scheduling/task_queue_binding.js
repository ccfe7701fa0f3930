'use strict';

const { hooks } = require('../../../engine/hooks');
const { enqueueMicrotask, runMicrotasks } = require('../../../engine/promises.native');
const { drainFlags } = require('./drain_flags.js');

module.exports = {
  enqueueMicrotask,
  runMicrotasks,
  tickInfo: drainFlags,
  promiseRejectEvents: { kPromiseRejectWithNoHandler: 0, kPromiseHandlerAddedAfterReject: 1 },
  /** @param {typeof hooks.promiseRejection} callback */
  setPromiseRejectCallback(callback) {
    hooks.promiseRejection = callback;
  },
};
