'use strict';

// Rejection tracking is Node's own, unless the host is Node 10.

/** @type {{ listenForRejections(): void, processPromiseRejections(): boolean }} */
let tracker = require('internal/process/promises');
tracker.listenForRejections();

function useNode10Rejections() {
  tracker = require('./node10_rejections.js');
  tracker.listenForRejections();
}

/**
 * @param {typeof import('../../../engine/probes.native')} [probes] of a traced run
 * @returns {boolean} whether the drain must start again
 */
function reportRejections(probes) {
  probes?.dispatching('rejections');
  return tracker.processPromiseRejections();
}

module.exports = { reportRejections, useNode10Rejections };
