'use strict';

// https://html.spec.whatwg.org/multipage/web-messaging.html#channel-messaging

const { Endpoint, Message } = require('../../common/channel.js');
const { drop, send } = require('../../common/threads/post_office.native');
const { defineEventHandler, domException, tagged } = require('../dom/idl.js');
const { interfaceOf } = require('../dom/interfaces.js');
const { addMessage } = require('../scheduling/page_scheduler.native');
const { cancelTask, serve } = require('../scheduling/tasks.js');
const { cloneInto, packerOf, transferListOf, transferables, unpackInto } = require('./clone.js');
const { fireMessage } = require('./message_event.js');
const { serveParcels } = require('./parcel_task.js');

/** @typedef {import('../window/realm.js').Realm} Realm */

/** @type {WeakMap<Endpoint, Realm>} where each end's port is, so that messages can be cloned straight into it */
const homes = new WeakMap();

/** The loop's side of a MessagePort. */
class Port {
  /** @type {number | undefined} the loop's, while messages wait */
  #task;
  /** @type {number | undefined} */
  #parcelTask;
  #waiting = 0;
  #isStarted = false;

  /**
   * @param {Realm} realm
   * @param {object} target the MessagePort that the page sees
   * @param {Endpoint} endpoint
   */
  constructor(realm, target, endpoint) {
    this.realm = realm;
    this.target = target;
    /** @type {Endpoint | undefined} */
    this.endpoint = endpoint;
    homes.set(endpoint, realm);
  }

  start() {
    if (!this.#isStarted) this.endpoint?.handTo(this);
    this.#isStarted = true;
  }

  /**
   * @param {unknown} value
   * @param {any} transfer
   */
  post(value, transfer) {
    if (Array.prototype.includes.call(transfer?.transfer ?? transfer ?? [], this.target)) {
      throw domException(this.realm.window, 'DataCloneError', 'A port cannot be transferred through itself.');
    }
    if (this.endpoint?.link !== undefined) {
      const parcel = packerOf(this.realm).pack(value, transferListOf(transfer));
      // A getter in the message may have closed the port.
      if (this.endpoint?.link === undefined) drop(parcel);
      else send(this.endpoint.link, parcel);
      return;
    }
    const peer = this.endpoint?.peer;
    const { data, ports } = cloneInto((peer && homes.get(peer)) ?? this.realm, value, transfer);
    peer?.add(new Message(data, ports));
  }

  /** Gives up its end of the channel, with the messages that wait there. */
  detach() {
    const { endpoint } = this;
    endpoint?.handTo(undefined);
    this.endpoint = undefined;
    this.#releaseTask();
    if (this.#parcelTask !== undefined) cancelTask(this.#parcelTask);
    this.#parcelTask = undefined;
    return endpoint;
  }

  canTransfer() {
    return this.endpoint !== undefined;
  }

  /** @param {number} count */
  messagesArrived(count) {
    for (let added = 0; added < count; added++) this.#task = serve(addMessage(this.#task), this.#deliver);
    this.#waiting += count;
  }

  // Chromium has no `close` event.
  hungUp() {}

  idForParcels() {
    const link = /** @type {number} */ (this.endpoint?.link);
    this.#parcelTask ??= serveParcels(link, this.#deliverOldest);
    return this.#parcelTask;
  }

  #deliver = () => {
    this.#waiting--;
    this.#deliverOldest();
    if (this.#waiting === 0) this.#releaseTask();
  };

  // A parcel's task may come ahead of an older message's, and then they swap.
  #deliverOldest = () => {
    const { realm } = this;
    const endpoint = /** @type {Endpoint} */ (this.endpoint);
    const message = endpoint.take() ?? unpackInto(realm, /** @type {number} */ (endpoint.link));
    if (!realm.isDestroyed) fireMessage(this.target, message && { data: message.data, ports: message.moved ?? [] });
  };

  #releaseTask() {
    if (this.#task !== undefined) cancelTask(this.#task);
    this.#task = undefined;
    this.#waiting = 0;
  }
}

/** @param {Realm} realm */
function createPortClasses(realm) {
  class MessagePort extends interfaceOf(realm.window, 'EventTarget') {
    #port;

    /** @param {unknown} endpoint */
    constructor(endpoint) {
      if (!(endpoint instanceof Endpoint)) throw new realm.TypeError('Illegal constructor');
      super();
      this.#port = new Port(realm, this, endpoint);
      transferables.set(this, this.#port);
    }

    /**
     * @param {unknown} value
     * @param {unknown} [transfer]
     */
    postMessage(value, transfer) {
      this.#port.post(value, transfer);
    }

    start() {
      this.#port.start();
    }

    close() {
      this.#port.detach()?.disconnect();
    }
  }
  defineEventHandler(MessagePort.prototype, 'message', (port) => port.start());
  defineEventHandler(MessagePort.prototype, 'messageerror');

  /** @param {Endpoint} endpoint */
  const openPort = (endpoint) => new MessagePort(endpoint);

  class MessageChannel {
    #ports = Endpoint.pair().map(openPort);

    get port1() {
      return this.#ports[0];
    }

    get port2() {
      return this.#ports[1];
    }
  }

  return { ...tagged({ MessageChannel, MessagePort }), openPort };
}

module.exports = { createPortClasses };
