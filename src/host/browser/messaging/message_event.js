'use strict';

const { fireAnEvent } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');

const MessageEvent = internal('idl/MessageEvent');

/**
 * @param {object} target
 * @param {{ data: unknown, ports: object[], origin?: string, source?: object } | undefined} message nothing if it
 * could not be rebuilt
 */
function fireMessage(target, message) {
  if (message === undefined) fireAnEvent('messageerror', target, MessageEvent);
  else fireAnEvent('message', target, MessageEvent, { ...message, ports: Object.freeze(message.ports) });
}

module.exports = { fireMessage };
