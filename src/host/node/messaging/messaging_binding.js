'use strict';

const { joinAudience } = require('../../common/threads/post_office.native');
const { Endpoint } = require('../../common/channel.js');
const { perContext } = require('../realm/realm.js');
const { symbols } = require('../realm/symbols.js');
const { unsupported } = require('../realm/unsupported.js');
const { MessagePort, openPort, pack, portOf, setDeserializerCreateObjectFunction } = require('./message_port.js');

class MessageChannel {
  constructor() {
    const [first, second] = Endpoint.pair();
    this.port1 = openPort(first).target;
    this.port2 = openPort(second).target;
  }
}

module.exports = {
  MessageChannel,
  MessagePort,
  DOMException: perContext.DOMException,
  QuotaExceededError: perContext.QuotaExceededError,
  setDeserializerCreateObjectFunction,
  moveMessagePortToContext: unsupported('worker_threads.moveMessagePortToContext'),

  /** @param {object} global */
  exposeLazyDOMExceptionProperty(global) {
    Object.defineProperty(global, 'DOMException', {
      value: perContext.DOMException,
      writable: true,
      configurable: true,
    });
  },

  /** @param {string} name */
  broadcastChannel(name) {
    const port = openPort(new Endpoint(joinAudience(name)));
    port.audience = name;
    return port.target;
  },

  /** @param {object} target */
  stopMessagePort: (target) => portOf(target).setReceiving(false),

  /** @param {object} target */
  receiveMessageOnPort(target) {
    const message = portOf(target).takeMessage();
    return message === undefined ? symbols.no_message_symbol : message.data;
  },

  /** @param {object} target */
  drainMessagePort: (target) => portOf(target).drain(),

  /** @type {(value: unknown, options?: { transfer?: unknown[] }) => unknown} */
  structuredClone(value, options) {
    const { data, toOpen } = pack(value, options?.transfer ?? []);
    for (const port of toOpen ?? []) port.open();
    return data;
  },
};
