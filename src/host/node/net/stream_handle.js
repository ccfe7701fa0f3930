'use strict';

const sockets = require('./sockets.native');
const { errorNumbers } = require('../realm/uv_binding.js');
const { nextTick } = require('../scheduling/ticks.js');
const { assemble, assembled } = require('./assembly.js');
const { ByteStream } = require('./byte_stream.js');
const { isRefusal } = require('./refusal.js');
const { outsideAnyStore } = require('./resource.js');

/** @typedef {import('./resource.js').Request} Request */

const { UV_EBADF, UV_EINVAL, UV_ECONNREFUSED, UV_ENOTCONN } = errorNumbers;

// The values of StreamEvent::Kind in streams.h.
const READ = 1;
const WRITTEN = 2;
const CONNECTED = 3;
const ACCEPTED = 4;
const SHUT_DOWN = 5;

const READ_SIZE = 65536;
const NO_DESCRIPTOR = -1;

const received = new Uint8Array(READ_SIZE);
const buffers = sockets.shareBuffers(received, assembled);

// A socket, pipe or terminal. Streams, in C++, says which callback is next.
class StreamHandle extends ByteStream {
  /** @type {Request[]} */
  writes = [];
  /** @type {Request | undefined} */
  connectRequest;
  /** @type {Request | undefined} */
  shutdownRequest;
  /** @type {((status: number, client?: StreamHandle) => void) | undefined} */
  onconnection;
  /** @type {[family: number, host: string, port: number] | undefined} */
  target;

  /**
   * @param {string} type
   * @param {string} provider
   */
  constructor(type, provider, carriesDescriptors = false) {
    super();
    this.own(sockets.create(carriesDescriptors), type, provider);
  }

  get readsInTasks() {
    return true;
  }

  get fd() {
    return this.isOpen ? sockets.descriptor(this.id) : NO_DESCRIPTOR;
  }

  get writeQueueSize() {
    return this.isOpen ? sockets.queuedBytes(this.id) : 0;
  }

  updateReference() {
    sockets.setReferenced(this.id, this.isReferenced);
  }

  release() {
    sockets.close(this.id);
  }

  /** @param {number} descriptor one that the process was given */
  open(descriptor) {
    if (!this.isOpen) return UV_EBADF;
    const status = sockets.adopt(descriptor);
    if (status === 0) this.attach(descriptor);
    return status;
  }

  /** @param {number} socket */
  attach(socket) {
    sockets.attach(this.id, socket);
    return this;
  }

  /** @param {number} backlog */
  listen(backlog) {
    return this.isOpen ? sockets.listen(this.id, backlog) : UV_EBADF;
  }

  /**
   * @param {Request} request
   * @param {string} provider
   * @param {[family: number, host: string, port: number]} target
   */
  connectTo(request, provider, target) {
    let status;
    try {
      status = this.isOpen ? sockets.connect(this.id, ...target) : UV_EBADF;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      nextTick(() => {
        this.librarySocket?.destroy(error);
        request.complete(errorNumbers.UV_ECANCELED, this, request, false, false);
      });
      return 0;
    }
    if (status < 0) return status;
    request.begin(provider);
    this.connectRequest = request;
    this.target = target;
    return 0;
  }

  readStart() {
    return this.isOpen ? sockets.setReading(this.id, true) : UV_EINVAL;
  }

  readStop() {
    return this.isOpen ? sockets.setReading(this.id, false) : UV_EINVAL;
  }

  /** @param {Request} request */
  shutdown(request) {
    const status = this.isOpen ? sockets.shutDown(this.id) : UV_ENOTCONN;
    if (status < 0) return status;
    request.begin('SHUTDOWNWRAP');
    this.shutdownRequest = request;
    return 0;
  }

  // Only standard output needs this, and it always blocks.
  setBlocking() {
    return 0;
  }

  /** @type {ByteStream['writeChunks']} */
  writeChunks(request, chunks, attached) {
    const size = this.isOpen && !attached ? assemble(chunks) : -1;
    if (size < 0) return super.writeChunks(request, chunks, attached);
    return this.reportWrite(request, size, sockets.writeAssembled(this.id, buffers, size));
  }

  /** @type {ByteStream['sendViews']} */
  sendViews(views, attached) {
    if (!this.isOpen) return UV_EBADF;
    return sockets.writeViews(this.id, views, attached instanceof StreamHandle ? attached.fd : NO_DESCRIPTOR);
  }

  /** @param {Request} request */
  awaitWrite(request) {
    this.writes.push(request);
  }

  /** @type {ByteStream['copyOf']} */
  copyOf(_bytes, size) {
    return sockets.copyOfRead(buffers, size);
  }

  onReady() {
    this.serve(true);
  }

  onDeferred() {
    this.serve(false);
  }

  /** @param {boolean} isReady */
  serve(isReady) {
    const event = sockets.nextEvent(this.id, isReady, buffers, this.userBuffer?.length || READ_SIZE);
    const kind = event & 7;
    const value = event >> 3;
    if (kind === READ) this.deliver(received, value);
    else if (kind === WRITTEN) this.writes.shift()?.complete(value, this);
    else if (kind === CONNECTED) this.finishConnecting(value);
    else if (kind === ACCEPTED) this.accept(value);
    else if (kind === SHUT_DOWN) this.shutdownRequest?.complete(value, this);
  }

  /** @param {number} status */
  finishConnecting(status) {
    const request = /** @type {Request} */ (this.connectRequest);
    this.connectRequest = undefined;
    const explanation = status === UV_ECONNREFUSED && this.target && sockets.explainRefusal(...this.target);
    if (explanation) {
      this.librarySocket?.prependOnceListener('connectionAttemptFailed', (/** @type {any[]} */ ...details) =>
        explain(details[3], explanation),
      );
    }
    request.complete(status, this, request, status === 0, status === 0);
  }

  /** @param {number} socket */
  accept(socket) {
    const Kind = /** @type {new (kind: number) => StreamHandle} */ (this.constructor);
    this.onconnection?.(0, outsideAnyStore(() => new Kind(0)).attach(socket));
  }
}

/**
 * @param {Error} error
 * @param {string} explanation
 */
function explain(error, explanation) {
  const { message, stack } = error;
  error.message = `${message}: ${explanation}`;
  error.stack = stack?.replace(message, () => error.message);
}

exports.StreamHandle = StreamHandle;
