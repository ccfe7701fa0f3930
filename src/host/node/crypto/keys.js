'use strict';

// Secret keys. gyre has no public or private ones.

const { Buffer } = require('buffer');
const { codedError } = require('../errors/coded_error.js');
const { markOwn } = require('../messaging/own_objects.js');
const { cryptoBindingConstants: constants } = require('../realm/facts.generated');
const { unsupported } = require('../realm/unsupported.js');
const { equalInConstantTime } = require('./digests.native');

/** @typedef {KeyObjectHandle | ArrayBufferView | ArrayBufferLike} ByteSource */

/**
 * @param {ByteSource} source
 * @returns {Uint8Array}
 */
function bytesOf(source) {
  if (source instanceof KeyObjectHandle) return source.export();
  // It may be detached.
  if (source.byteLength === 0) return new Uint8Array(0);
  return ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
}

class KeyObjectHandle {
  #bytes = new Uint8Array(0);

  /** @type {(type: number, data: any, format?: number) => this} */
  init(type, data, format) {
    if (type !== constants.kKeyTypeSecret) unsupported('A public or private key (node:crypto)')();
    if (format === constants.kKeyFormatJWK && typeof data.k !== 'string') {
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_JWK', 'Invalid JWK secret key format');
    }
    this.#bytes = new Uint8Array(format === constants.kKeyFormatJWK ? Buffer.from(data.k, 'base64url') : bytesOf(data));
    return this;
  }

  getKeyType() {
    return constants.kKeyTypeSecret;
  }

  getSymmetricKeySize() {
    return this.#bytes.length;
  }

  /** @param {object} details */
  keyDetail(details) {
    return Object.assign(details, { length: 8 * this.#bytes.length });
  }

  // Web Crypto hands out the whole ArrayBuffer, so this must not come from Buffer's pool.
  export() {
    return Buffer.from(this.#bytes.slice().buffer);
  }

  /** @param {object} fields */
  exportJwk(fields) {
    return Object.assign(fields, { kty: 'oct', k: this.export().toString('base64url') });
  }

  /** @param {KeyObjectHandle} other */
  equals(other) {
    return equalInConstantTime(this.#bytes, other.#bytes);
  }
}

/** @type {WeakMap<object, KeyObjectHandle>} */
const handles = new WeakMap();

class NativeKeyObject {
  /** @param {KeyObjectHandle} handle */
  constructor(handle) {
    handles.set(this, handle);
    markOwn(this, { kind: 'KeyObject', describe: () => handle.export() });
  }
}

class NativeCryptoKey {
  /**
   * @param {KeyObjectHandle} handle
   * @param {unknown[]} slots its algorithm, its usages and whether it is extractable
   */
  constructor(handle, ...slots) {
    markOwn(this, { kind: 'CryptoKey', describe: () => [handle.export(), ...slots] });
  }
}

/** @param {[Uint8Array, ...unknown[]]} slots */
function reviveCryptoKey([bytes, ...slots]) {
  const { InternalCryptoKey } = require('internal/crypto/keys');
  return new InternalCryptoKey(new KeyObjectHandle().init(constants.kKeyTypeSecret, bytes), ...slots);
}

/** @param {object} key */
function getKeyObjectSlots(key) {
  if (!handles.has(key)) throw new (require('internal/errors').codes.ERR_INVALID_THIS)('KeyObject');
  return [constants.kKeyTypeSecret, handles.get(key)];
}

// The library's subclasses keep their own slots.
const keyClasses = {
  KeyObjectHandle,
  getKeyObjectSlots,
  isKeyObject: (/** @type {object} */ key) => handles.has(key),
  isCryptoKey: () => false,
  createNativeKeyObjectClass: (/** @type {Function} */ define) => define(NativeKeyObject),
  createCryptoKeyClass: (/** @type {Function} */ define) => define(NativeCryptoKey),
  createX509CertificateClass: (/** @type {Function} */ define) => define(unsupported('crypto.X509Certificate')),
  isX509Certificate: () => false,
};

module.exports = { KeyObjectHandle, bytesOf, keyClasses, reviveCryptoKey };
