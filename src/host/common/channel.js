'use strict';

// Who is connected to whom, and the messages that wait. A loop decides when they are delivered.

/**
 * The port that owns an endpoint at present.
 * @typedef {object} Receiver
 * @property {(count: number) => void} messagesArrived
 * @property {() => void} hungUp
 */

class Message {
  /**
   * @param {unknown} data already cloned
   * @param {any} transferred what its host must see to on delivery
   */
  constructor(data, transferred) {
    this.data = data;
    this.transferred = transferred;
    /** @type {Message | undefined} */
    this.next = undefined;
  }
}

/** One end of a channel. It keeps its messages when it is transferred to another port. */
class Endpoint {
  /** @type {Endpoint | undefined} */
  peer;
  /** @type {Receiver | undefined} */
  #receiver;
  /** @type {Message | undefined} */
  #first;
  /** @type {Message | undefined} */
  #last;
  #count = 0;
  #hungUp = false;

  static pair() {
    const first = new Endpoint();
    const second = new Endpoint();
    first.peer = second;
    second.peer = first;
    return [first, second];
  }

  /** @param {Receiver | undefined} receiver */
  handTo(receiver) {
    this.#receiver = receiver;
    if (this.#count > 0) receiver?.messagesArrived(this.#count);
    if (this.#hungUp) receiver?.hungUp();
  }

  /** @param {Message} message */
  add(message) {
    if (this.#last === undefined) this.#first = message;
    else this.#last.next = message;
    this.#last = message;
    this.#count++;
    this.#receiver?.messagesArrived(1);
  }

  take() {
    const message = this.#first;
    if (message === undefined) return undefined;
    this.#first = message.next;
    if (--this.#count === 0) this.#last = undefined;
    return message;
  }

  disconnect() {
    const { peer } = this;
    this.#receiver = this.peer = undefined;
    if (peer === undefined) return;
    peer.peer = undefined;
    peer.#hungUp = true;
    peer.#receiver?.hungUp();
  }
}

exports.Endpoint = Endpoint;
exports.Message = Message;
