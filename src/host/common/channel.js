'use strict';

// Who is connected to whom, and the messages that wait. A loop decides when they are delivered.
// Within a thread, messages wait here as copies. Between threads they are parcels, and wait in a link.

const { closeLink, createLinks, listen, putFirst } = require('./threads/post_office.native');

/**
 * The port that owns an endpoint at present.
 * @typedef {object} Receiver
 * @property {(count: number) => void} messagesArrived
 * @property {() => void} hungUp
 * @property {() => number} idForParcels what the loop is told of a link's parcels under
 */

class Message {
  /**
   * @param {unknown} data already cloned
   * @param {any[] | undefined} moved the host's objects in its transfer list
   * @param {any} [toOpen] what its host must see to on delivery
   */
  constructor(data, moved, toOpen) {
    this.data = data;
    this.moved = moved;
    this.toOpen = toOpen;
    /** @type {Message | undefined} */
    this.next = undefined;
  }
}

/** One end of a channel. It keeps its messages when it is transferred to another port. */
class Endpoint {
  /** @type {Endpoint | undefined} the other end, if this thread has it */
  peer;
  /** @type {Receiver | undefined} */
  #receiver;
  /** @type {Message | undefined} */
  #first;
  /** @type {Message | undefined} */
  #last;
  #count = 0;
  #hungUp = false;

  /** @param {number} [link] to the other end, if another thread has it */
  constructor(link) {
    this.link = link;
  }

  static pair() {
    const first = new Endpoint();
    const second = new Endpoint();
    first.peer = second;
    second.peer = first;
    return [first, second];
  }

  /** @param {Endpoint | number} end an endpoint or a link */
  static from(end) {
    return typeof end === 'number' ? new Endpoint(end) : end;
  }

  /** @param {Receiver | undefined} receiver */
  handTo(receiver) {
    this.#receiver = receiver;
    if (this.#count > 0) receiver?.messagesArrived(this.#count);
    if (this.#hungUp) receiver?.hungUp();
    if (this.link !== undefined) listen(this.link, receiver?.idForParcels());
  }

  /** @param {Message} message */
  add(message) {
    if (this.#last === undefined) this.#first = message;
    else this.#last.next = message;
    this.#last = message;
    this.#count++;
    this.#receiver?.messagesArrived(1);
  }

  /** These are all older than the parcels in its link. */
  take() {
    const message = this.#first;
    if (message === undefined) return undefined;
    this.#first = message.next;
    if (--this.#count === 0) this.#last = undefined;
    return message;
  }

  /**
   * Turns an endpoint that has no receiver into a link.
   * @param {(message: Message) => number} pack
   */
  leaveThread(pack) {
    const link = this.link ?? this.#linkPeer();
    this.link = undefined;
    const parcels = [];
    for (let message = this.take(); message !== undefined; message = this.take()) parcels.push(pack(message));
    for (const parcel of parcels.reverse()) putFirst(link, parcel);
    return link;
  }

  #linkPeer() {
    const { peer } = this;
    const [mine, theirs] = createLinks();
    if (peer === undefined) {
      closeLink(theirs);
    } else {
      this.peer = peer.peer = undefined;
      peer.link = theirs;
      listen(theirs, peer.#receiver?.idForParcels());
    }
    return mine;
  }

  disconnect() {
    const { link, peer } = this;
    this.#receiver = this.link = this.peer = undefined;
    if (link !== undefined) closeLink(link);
    if (peer === undefined) return;
    peer.peer = undefined;
    peer.#hungUp = true;
    peer.#receiver?.hungUp();
  }
}

exports.Endpoint = Endpoint;
exports.Message = Message;
