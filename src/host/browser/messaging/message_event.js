'use strict';

const { fireAnEvent } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');

const MessageEvent = internal('idl/MessageEvent');

/**
 * @param {object} target
 * @param {{ data: unknown, ports: object[], origin?: string, source?: object }} message
 */
function fireMessage(target, message) {
  fireAnEvent('message', target, MessageEvent, { ...message, ports: Object.freeze(message.ports) });
}

module.exports = { fireMessage };
