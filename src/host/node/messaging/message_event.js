'use strict';

// Node takes this class from its HTTP client, which is far too large to load for a message.

const { Event } = require('internal/event_target');
const { MessagePort } = require('./message_port.js');

/** @typedef {{ data?: unknown, origin?: unknown, lastEventId?: unknown, source?: unknown, ports?: Iterable<unknown> }} Fields */

/** @type {(type: string, fields: Fields) => MessageEvent} */
let createFastMessageEvent;

/** @param {unknown} value */
function checkedPort(value) {
  if (value instanceof MessagePort) return value;
  throw new TypeError(
    `MessageEvent constructor: Expected ${require('util').inspect(value)} to be an instance of MessagePort.`,
  );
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
      source: source === null ? null : checkedPort(source),
      ports: Object.freeze([...ports].map(checkedPort)),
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
