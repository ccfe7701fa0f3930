'use strict';

// https://html.spec.whatwg.org/multipage/web-messaging.html#channel-messaging

const { Endpoint, Message } = require('../../common/channel.js');
const { defineEventHandler, domException, tagged } = require('../dom/idl.js');
const { interfaceOf } = require('../dom/interfaces.js');
const { addMessage } = require('../scheduling/page_scheduler.native');
const { cancelTask, serve } = require('../scheduling/tasks.js');
const { cloneInto, transferables } = require('./clone.js');
const { fireMessage } = require('./message_event.js');

/** @typedef {import('../window/realm.js').Realm} Realm */

/** @type {WeakMap<Endpoint, Realm>} where each end's port is, so that messages can be cloned straight into it */
const homes = new WeakMap();

/** The loop's side of a MessagePort. */
class Port {
  /** @type {number | undefined} the loop's, while messages wait */
  #task;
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

  /** @returns {number} */
  idForParcels() {
    throw this.realm.unsupported('Worker');
  }

  #deliver = () => {
    const { data, moved = [] } = /** @type {Message} */ (/** @type {Endpoint} */ (this.endpoint).take());
    this.#waiting--;
    if (!this.realm.isDestroyed) fireMessage(this.target, { data, ports: moved });
    if (this.#waiting === 0) this.#releaseTask();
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
