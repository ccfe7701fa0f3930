'use strict';

// The loop's side of a MessagePort. Source: src/node_messaging.cc.

const {
  addMessages,
  closePort,
  hangUpPort,
  openPort,
  referenceHandle,
  removeMessages,
  setPortReceiving,
} = require('../scheduling/scheduler.native');
const { captureScope } = require('../scheduling/async_scope.js');
const { ownHandle } = require('../scheduling/handles.js');
const { perContext } = require('../realm/realm.js');
const { symbols } = require('../realm/symbols.js');

/** @typedef {import('../../common/channel.js').Endpoint} Endpoint */

const { apply } = Reflect;

const NO_ID = -1;
const kDispatch = Symbol.for('nodejs.internal.kHybridDispatch');

class Port {
  type = 'MessagePort';
  /** @type {unknown} */
  scope;
  // A port inside a message has no handle until the message is delivered.
  #id = NO_ID;
  #referenced = true;
  #receiving = false;
  isClosing = false;
  /** @type {Set<Port> | undefined} the open ports of its BroadcastChannel's name */
  audience;

  /**
   * @param {any} target the MessagePort that the program sees
   * @param {Endpoint} endpoint
   */
  constructor(target, endpoint) {
    this.target = target;
    /** @type {Endpoint | undefined} */
    this.endpoint = endpoint;
  }

  open() {
    this.#id = openPort();
    ownHandle(this.#id, this);
    this.scope = captureScope('MESSAGEPORT', this.target);
    referenceHandle(this.#id, this.#referenced);
    setPortReceiving(this.#id, this.#receiving);
    this.endpoint?.handTo(this);
    if (this.isClosing) closePort(this.#id);
  }

  /** @param {boolean} referenced */
  setReferenced(referenced) {
    this.#referenced = referenced;
    if (this.#id !== NO_ID) referenceHandle(this.#id, referenced);
  }

  hasRef() {
    return this.#referenced;
  }

  /** @param {boolean} receiving */
  setReceiving(receiving) {
    this.#receiving = receiving;
    if (this.#id !== NO_ID) setPortReceiving(this.#id, receiving && this.endpoint !== undefined);
  }

  close() {
    this.isClosing = true;
    if (this.#id !== NO_ID) closePort(this.#id);
  }

  /** Closes this port and gives up its end of the channel, with the messages that wait there. */
  detach() {
    const endpoint = /** @type {Endpoint} */ (this.endpoint);
    endpoint.handTo(undefined);
    this.endpoint = undefined;
    this.setReceiving(false);
    this.close();
    return endpoint;
  }

  /** For `receiveMessageOnPort`. */
  takeMessage() {
    const message = this.#id === NO_ID ? undefined : this.#unpack();
    if (message !== undefined) removeMessages(this.#id, 1);
    return message;
  }

  #unpack() {
    const message = this.endpoint?.take();
    if (message?.transferred !== undefined) for (const port of message.transferred.ports) port.open();
    return message;
  }

  /** @param {number} count */
  messagesArrived(count) {
    addMessages(this.#id, count);
  }

  hungUp() {
    hangUpPort(this.#id);
  }

  onMessage() {
    const { data, transferred } = /** @type {import('../../common/channel.js').Message} */ (this.#unpack());
    if (transferred === undefined) this.target[kDispatch](data, 'message', undefined);
    else apply(perContext.emitMessage, this.target, [data, transferred.listed, 'message']);
  }

  onHangup() {
    this.close();
  }

  onClose() {
    this.#id = NO_ID;
    this.audience?.delete(this);
    discard(this.endpoint);
    this.endpoint = undefined;
    this.target[symbols.handle_onclose]();
  }
}

/**
 * Ports inside undelivered messages are lost, and their other ends are told.
 * @param {Endpoint | undefined} first
 */
function discard(first) {
  for (let lost = [first], endpoint = lost.pop(); endpoint !== undefined; endpoint = lost.pop()) {
    endpoint.disconnect();
    for (let message = endpoint.take(); message !== undefined; message = endpoint.take()) {
      for (const port of message.transferred?.ports ?? []) lost.push(port.endpoint);
    }
  }
}

exports.Port = Port;
exports.discard = discard;
