'use strict';

// TLS over any ByteStream. Source: src/crypto/crypto_tls.cc.

const sessions = require('./sessions.native');
const { codedError } = require('../errors/coded_error.js');
const { ByteStream } = require('../net/byte_stream.js');
const { WriteWrap, kLastWriteWasAsync, streamBaseState } = require('../net/stream_binding.js');
const { unsupportedMembers } = require('../realm/unsupported.js');
const { errorNumbers } = require('../realm/uv_binding.js');
const { describeChain } = require('./certificates.js');
const { Buffer } = require('buffer');
const { setImmediate } = require('timers');

/** @typedef {import('../net/resource.js').Request} Request */

const { UV_ECANCELED, UV_EOF, UV_EPROTO } = errorNumbers;
const LARGEST_RECORD = 16384;

class TLSWrap extends ByteStream {
  /** @type {import('./sessions.native').Session | undefined} until it is destroyed */
  #session;
  #transport;
  #isServer;
  #hasStarted;
  #isEstablished = false;
  // Nothing is sent until the library has seen the peer's certificate.
  #isAccepted = false;
  #isAdvancing = false;
  #hasEnded = false;
  #record = new Uint8Array(LARGEST_RECORD);
  /** @type {Uint8Array[]} */
  #unencrypted = [];
  /** @type {Request | undefined} the library makes one write at a time */
  #write;
  #writeError = 0;
  #transportWrites = 0;
  /** @type {(() => void) | undefined} */
  onhandshakedone;
  /** @type {((error: unknown) => void) | undefined} */
  onerror;

  /**
   * @param {ByteStream & Record<string, any>} transport
   * @param {{ native: import('./contexts.native').Context }} context
   * @param {boolean} isServer
   */
  constructor(transport, context, isServer) {
    super();
    this.begin('TLSWRAP');
    this.#session = sessions.create(context.native, isServer);
    this.#transport = transport;
    this.#isServer = this.#hasStarted = isServer;
    transport.consumer = { consume: (bytes, sizeOrError) => this.#consume(bytes, sizeOrError) };
  }

  get fd() {
    return this.#transport.fd;
  }

  get writeQueueSize() {
    return this.#transport.writeQueueSize ?? 0;
  }

  readStart() {
    return this.#transport.readStart();
  }

  readStop() {
    return this.#transport.readStop();
  }

  start() {
    this.#hasStarted = true;
    this.#advance();
  }

  /** @param {Uint8Array} bytes what the transport had read before it was wrapped */
  receive(bytes) {
    this.#consume(bytes, bytes.length);
  }

  /** @type {(bytes: Uint8Array, sizeOrError: number) => void} */
  #consume(bytes, sizeOrError) {
    if (this.#session === undefined) return;
    const { scope } = this;
    const outer = this.enter();
    if (sizeOrError < 0) {
      this.#end(sizeOrError);
    } else {
      sessions.giveInput(this.#session, bytes, sizeOrError);
      this.#advance();
    }
    this.leave(outer, scope);
  }

  /** @param {number} status */
  #end(status) {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.deliver(this.#record, status);
  }

  // Each step makes callbacks, which may write, or destroy the connection.
  #advance() {
    if (!this.#hasStarted || this.#isAdvancing) return;
    this.#isAdvancing = true;
    try {
      if (!this.#isEstablished && this.#attempt(sessions.shakeHands) > 0) {
        this.#isEstablished = true;
        this.onhandshakedone?.();
        this.#isAccepted = !this.librarySocket.destroyed;
      }
      while (this.#isAccepted) {
        this.#encrypt();
        const size = this.#attempt((session) => sessions.read(session, this.#record));
        if (size <= 0) break;
        this.deliverAll(this.#record.subarray(0, size));
      }
    } finally {
      this.#isAdvancing = false;
    }
    // This follows the callbacks, so that a server which the library rejects never sees the client's certificate.
    this.#flush();
    this.#encrypt();
  }

  /**
   * @param {(session: import('./sessions.native').Session) => number} step
   * @returns {number} above zero if it made progress
   */
  #attempt(step) {
    if (this.#session === undefined || this.#hasEnded) return 0;
    let result;
    try {
      result = step(this.#session);
    } catch (error) {
      this.#flush();
      this.#abandonWrite(error)?.complete(UV_EPROTO);
      this.onerror?.(error);
      return 0;
    }
    if (result < 0) this.#end(UV_EOF);
    return result;
  }

  #encrypt() {
    if (!this.#isAccepted || this.#session === undefined || this.#unencrypted.length === 0) return;
    const views = this.#unencrypted.splice(0);
    try {
      sessions.write(this.#session, views.length === 1 ? views[0] : Buffer.concat(views));
    } catch (error) {
      const failed = this.#abandonWrite(error);
      setImmediate(() => failed?.complete(UV_EPROTO));
    }
    this.#flush();
    const write = this.#write;
    if (this.#transportWrites === 0) setImmediate(() => write === this.#write && this.#finishWrite());
  }

  #flush() {
    const output = this.#session && sessions.takeOutput(this.#session);
    if (output === undefined) return;
    const request = new WriteWrap();
    const status = /** @type {number} */ (this.#transport.writeBuffer(request, new Uint8Array(output)));
    this.#writeError ||= status;
    if (streamBaseState[kLastWriteWasAsync] === 0) return;
    this.#transportWrites++;
    request.oncomplete = (/** @type {number} */ error) => {
      this.#writeError ||= error;
      if (--this.#transportWrites === 0 && this.#unencrypted.length === 0) this.#finishWrite();
    };
  }

  #finishWrite() {
    const request = this.#write;
    this.#write = undefined;
    request?.complete(this.#writeError);
  }

  /** @param {any} cause */
  #abandonWrite(cause) {
    const request = this.#write;
    this.#write = undefined;
    this.#unencrypted = [];
    return request && Object.assign(request, { error: cause.message });
  }

  /** @type {ByteStream['sendViews']} */
  sendViews(views) {
    if (this.#session === undefined) return UV_EPROTO;
    this.#unencrypted = views;
    return 1;
  }

  /** @param {Request} request */
  awaitWrite(request) {
    this.#write = request;
    this.#encrypt();
  }

  /** @param {Request} request */
  shutdown(request) {
    if (this.#session !== undefined) sessions.shutDown(this.#session);
    this.#flush();
    return this.#transport.shutdown(request);
  }

  destroySSL() {
    if (this.#session === undefined) return;
    sessions.destroy(this.#session);
    this.#session = undefined;
    this.#abandonWrite({ message: 'Canceled because of SSL destruction' })?.complete(UV_ECANCELED);
    this.end();
  }

  /** @type {(asksForCertificate: boolean, insists: boolean) => void} */
  setVerifyMode(asksForCertificate, insists) {
    if (this.#session && this.#isServer && asksForCertificate) sessions.askForCertificate(this.#session, insists);
  }

  /** @param {string} name */
  setServername(name) {
    if (this.#session) sessions.setServerName(this.#session, name);
  }

  /** @param {Uint8Array} protocols each after its length */
  setALPNProtocols(protocols) {
    // DEVIATION(gyre): with no HTTP/2, it is not offered where HTTP/1.1 will do. fetch offers both.
    const list = Buffer.from(protocols).toString('latin1');
    const spoken = list.includes('\x08http/1.1') ? list.replace('\x02h2', '') : list;
    if (this.#session) sessions.setProtocols(this.#session, Buffer.from(spoken, 'latin1'));
  }

  verifyError() {
    const [code, message] = (this.#session && sessions.verificationFailure(this.#session)) ?? [];
    return code === undefined ? null : codedError(Error, code, `${message}`);
  }

  /** @param {boolean} withIssuers */
  getPeerCertificate(withIssuers) {
    return this.#session && describeChain(sessions.certificates(this.#session, true), withIssuers);
  }

  hasPeerCertificate() {
    return this.getPeerCertificate(false) !== undefined;
  }

  getCertificate() {
    return this.#session && describeChain(sessions.certificates(this.#session, false), false);
  }

  get #agreements() {
    return this.#session && sessions.agreements(this.#session);
  }

  getProtocol() {
    return this.#agreements?.[0];
  }

  getALPNNegotiatedProtocol() {
    return this.#agreements?.[1] || false;
  }

  getServername() {
    return this.#agreements?.[2] || false;
  }

  getCipher() {
    const [, , , name, standardName, version] = this.#agreements ?? [];
    return this.#isEstablished ? { name, standardName, version } : undefined;
  }

  getEphemeralKeyInfo() {
    const size = this.#agreements?.[6];
    return this.#isServer ? null : { ...(size && { type: 'DH', size }) };
  }

  // No session is ever resumed.
  enableSessionCallbacks() {}
  getSession() {}
  getTLSTicket() {}
  setSession() {}
  isSessionReused() {
    return false;
  }

  // The transport's own queue keeps earlier writes ahead of these.
  writesIssuedByPrevListenerDone() {}
}

Object.assign(
  TLSWrap.prototype,
  unsupportedMembers('tls.TLSSocket', [
    'enableALPNCb',
    'enableCertCb',
    'enableKeylogCallback',
    'enablePskCallback',
    'enableTrace',
    'exportKeyingMaterial',
    'getFinished',
    'getPeerFinished',
    'getPeerX509Certificate',
    'getSharedSigalgs',
    'getX509Certificate',
    'renegotiate',
    'requestOCSP',
    'setKeyCert',
    'setMaxSendFragment',
  ]),
);

module.exports = {
  TLSWrap,
  /** @param {ConstructorParameters<typeof TLSWrap>} args */
  wrap: (...args) => new TLSWrap(...args),
};
