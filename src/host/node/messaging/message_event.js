'use strict';

// Node takes this class from its HTTP client, which is far too large to load for a message.

const { Event } = require('internal/event_target');
const { MessagePort } = require('./message_port.js');

/** @typedef {{ data?: unknown, origin?: unknown, lastEventId?: unknown, source?: unknown, ports?: Iterable<unknown> }} Fields */

/** @type {(type: string, fields: Fields) => MessageEvent} */
let createFastMessageEvent;

/** @param {unknown} value */
const shown = (value) => (typeof value === 'string' ? `"${value}"` : require('util').inspect(value));

/** @type {(value: unknown, field: string) => unknown} */
function checkedPort(value, field) {
  if (value instanceof MessagePort) return value;
  const subject = `eventInitDict.${field} ("${shown(value)}")`;
  throw new TypeError(`MessageEvent constructor: Expected ${subject} to be an instance of MessagePort.`);
}

/** @param {any} ports */
function checkedPorts(ports) {
  const isObject = Object(ports) === ports;
  if (isObject && ports[Symbol.iterator]) return [...ports].map((port, index) => checkedPort(port, `ports[${index}]`));
  const subject = isObject ? 'ports' : `ports (${shown(ports)})`;
  throw new TypeError(`MessageEvent constructor: eventInitDict.${subject} is not iterable.`);
}

/** @type {Fields} */
const NO_FIELDS = {};

class MessageEvent extends Event {
  #fields = NO_FIELDS;

  static {
    createFastMessageEvent = (type, fields) => {
      const event = new MessageEvent(type);
      event.#fields = fields;
      return event;
    };
  }

  /**
   * @param {string} type
   * @param {Fields} [init]
   */
  constructor(type, init = undefined) {
    super(type, init);
    if (init === undefined || init === null) return;
    const { data = null, origin = '', lastEventId = '', source = null, ports = [] } = init;
    this.#fields = {
      data,
      origin: `${origin}`,
      lastEventId: `${lastEventId}`,
      source: source === null ? null : checkedPort(source, 'source'),
      ports: Object.freeze(checkedPorts(ports)),
    };
  }

  get data() {
    return this.#fields === NO_FIELDS ? null : this.#fields.data;
  }

  get origin() {
    return this.#fields.origin ?? '';
  }

  get lastEventId() {
    return this.#fields.lastEventId ?? '';
  }

  get source() {
    return this.#fields.source ?? null;
  }

  get ports() {
    this.#fields.ports ??= [];
    return Object.freeze(this.#fields.ports);
  }
}
Object.defineProperty(MessageEvent.prototype, Symbol.toStringTag, { value: 'MessageEvent', configurable: true });

module.exports = {
  MessageEvent,
  createFastMessageEvent,
};
