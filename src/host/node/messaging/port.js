'use strict';

// The loop's side of a MessagePort. Source: src/node_messaging.cc.

const {
  addMessages,
  closePort,
  hangUpPort,
  openPort,
  referenceHandle,
  setPortReceiving,
  takeMessage,
} = require('../scheduling/scheduler.native');
const { collect } = require('../../common/threads/post_office.native');
const { Message } = require('../../common/channel.js');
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
  #referenced = false;
  #receiving = false;
  isClosing = false;
  /** @type {string | undefined} its BroadcastChannel's name */
  audience;
  #packer;

  /**
   * @param {any} target the MessagePort that the program sees
   * @param {Endpoint} endpoint
   * @param {ReturnType<typeof import('../../common/threads/parcels.js').createPacker>} packer
   */
  constructor(target, endpoint, packer) {
    this.#packer = packer;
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
    if (this.#id === NO_ID || this.endpoint === undefined) return undefined;
    collect();
    if (!takeMessage(this.#id)) return undefined;
    return this.#takeCopy() ?? new Message(this.#packer.unpack(this.#link), this.#packer.takeMoved());
  }

  /** Delivers all that waits, within the running task. */
  drain() {
    if (this.#id === NO_ID) return;
    while (this.endpoint !== undefined && takeMessage(this.#id)) this.onMessage();
  }

  get #link() {
    return /** @type {number} */ (this.endpoint?.link);
  }

  #takeCopy() {
    const message = this.endpoint?.take();
    if (message?.toOpen !== undefined) for (const port of message.toOpen) port.open();
    return message;
  }

  /** @param {number} count */
  messagesArrived(count) {
    addMessages(this.#id, count);
  }

  hungUp() {
    hangUpPort(this.#id);
  }

  idForParcels() {
    return this.#id;
  }

  onMessage() {
    const message = this.#takeCopy();
    if (message !== undefined) return this.#dispatch(message.data, message.moved);
    let data;
    try {
      data = this.#packer.unpack(this.#link);
    } catch (error) {
      return this.target[kDispatch](error, 'messageerror', undefined);
    }
    this.#dispatch(data, this.#packer.takeMoved());
  }

  /**
   * @param {unknown} data
   * @param {object[] | undefined} moved
   */
  #dispatch(data, moved) {
    if (moved === undefined) return this.target[kDispatch](data, 'message', undefined);
    const ports = moved.filter((object) => object instanceof this.target.constructor);
    apply(perContext.emitMessage, this.target, [data, ports, 'message']);
  }

  onHangup() {
    this.close();
  }

  onClose() {
    this.#id = NO_ID;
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
      for (const port of message.toOpen ?? []) lost.push(port.endpoint);
    }
  }
}

exports.Port = Port;
exports.discard = discard;
