'use strict';

// Lets TLS run over any duplex stream, which the library wraps in this handle.

const { ByteStream } = require('../net/byte_stream.js');
const { errorNumbers } = require('../realm/uv_binding.js');
const { Buffer } = require('buffer');

/** @typedef {import('../net/resource.js').Request} Request */

class JSStream extends ByteStream {
  /** @type {Uint8Array[]} */
  #views = [];
  /** @type {[Request, Uint8Array[]][]} the library takes one write at a time */
  #writes = [];

  constructor() {
    super();
    this.begin('JSSTREAM');
  }

  /** @returns {any} this, with the callbacks that the library has set */
  get #library() {
    return this;
  }

  readStart() {
    return this.#library.onreadstart();
  }

  readStop() {
    return this.#library.onreadstop();
  }

  /** @param {Uint8Array} bytes */
  readBuffer(bytes) {
    this.deliverAll(bytes);
  }

  emitEOF() {
    this.deliver(new Uint8Array(0), errorNumbers.UV_EOF);
  }

  /** @type {ByteStream['sendViews']} */
  sendViews(views) {
    this.#views = views.map((view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength));
    return 1;
  }

  /** @param {Request} request */
  awaitWrite(request) {
    if (this.#writes.push([request, this.#views]) === 1) this.#library.onwrite(request, this.#views);
  }

  /** @type {(request: Request, status: number) => void} */
  finishWrite(request, status) {
    this.#writes.shift();
    if (this.#writes.length > 0) this.#library.onwrite(...this.#writes[0]);
    request.complete(status);
  }

  /** @param {Request} request */
  shutdown(request) {
    return this.#library.onshutdown(request);
  }

  /** @type {(request: Request, status: number) => void} */
  finishShutdown(request, status) {
    request.complete(status);
  }
}

exports.JSStream = JSStream;
