'use strict';

const { Endpoint } = require('../../common/channel.js');
const { perContext } = require('../realm/realm.js');
const { symbols } = require('../realm/symbols.js');
const { unsupported } = require('../realm/unsupported.js');
const { MessagePort, createPort, pack, portOf, setDeserializerCreateObjectFunction } = require('./message_port.js');

/** @param {Endpoint} endpoint */
function openPort(endpoint) {
  const port = createPort(endpoint);
  port.open();
  return port;
}

class MessageChannel {
  constructor() {
    const [first, second] = Endpoint.pair();
    this.port1 = openPort(first).target;
    this.port2 = openPort(second).target;
  }
}

/** @type {Map<string, Set<import('./port.js').Port>>} */
const audiences = new Map();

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
    const port = openPort(new Endpoint());
    port.audience = audiences.get(name) ?? new Set();
    audiences.set(name, port.audience.add(port));
    port.target.once('close', () => port.audience?.size === 0 && audiences.delete(name));
    return port.target;
  },

  /** @param {object} target */
  stopMessagePort: (target) => portOf(target).setReceiving(false),

  /** @param {object} target */
  receiveMessageOnPort(target) {
    const message = portOf(target).takeMessage();
    return message === undefined ? symbols.no_message_symbol : message.data;
  },

  /** @type {(value: unknown, options?: { transfer?: unknown[] }) => unknown} */
  structuredClone(value, options) {
    const { data, transferred } = pack(value, options?.transfer ?? []);
    for (const port of transferred?.ports ?? []) port.open();
    return data;
  },
};
