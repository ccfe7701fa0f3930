'use strict';

const { joinAudience } = require('../../common/threads/post_office.native');
const { Endpoint } = require('../../common/channel.js');
const { codedError } = require('../errors/coded_error.js');
const { perContext } = require('../realm/realm.js');
const { symbols } = require('../realm/symbols.js');
const { unsupported } = require('../realm/unsupported.js');
const { MessagePort, openPort, pack, portOf, setDeserializerCreateObjectFunction } = require('./message_port.js');

/** @this {{ port1: object, port2: object }} */
function MessageChannel() {
  if (!new.target) throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Cannot call constructor without `new`');
  const [first, second] = Endpoint.pair();
  this.port1 = openPort(first).target;
  this.port2 = openPort(second).target;
}

module.exports = {
  MessageChannel,
  MessagePort,
  DOMException: perContext.DOMException,
  QuotaExceededError: perContext.QuotaExceededError,
  setDeserializerCreateObjectFunction,

  /** @param {object} target */
  moveMessagePortToContext(target) {
    if (portOf(target).isClosing)
      throw codedError(Error, 'ERR_CLOSED_MESSAGE_PORT', 'Cannot send data on closed MessagePort');
    unsupported('worker_threads.moveMessagePortToContext')();
  },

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
