'use strict';

const { osConstants } = require('../realm/facts.generated');

/** @typedef {{ type: string, fd?: number, handle?: any, input?: ArrayBufferView, writable?: boolean }} Stdio */

// As in src/world/processes.h.
const NULL_DEVICE = -1;
const NEW_PIPE = -2;

/** @param {Stdio} stdio */
function descriptorFor({ type, fd, handle }) {
  if (type === 'pipe' || type === 'overlapped') return NEW_PIPE;
  return type === 'ignore' ? NULL_DEVICE : (fd ?? handle.fd);
}

/** @param {number} signal */
const signalName = (signal) => Object.keys(osConstants.signals).find((name) => osConstants.signals[name] === signal);

module.exports = { descriptorFor, signalName };
