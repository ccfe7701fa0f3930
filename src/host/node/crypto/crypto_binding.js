'use strict';

// Hashes, HMAC, random values and key derivation. Ciphers, signatures, certificates and TLS throw when they are used.

const { codedError } = require('../errors/coded_error.js');
const { cryptoBindingConstants, hashNames } = require('../realm/facts.generated');
const { unsupportedBinding } = require('../realm/unsupported.js');
const { equalInConstantTime } = require('./digests.native');
const { Hash, Hmac, oneShotDigest } = require('./hashes.js');
const { bytesOf, keyClasses } = require('./keys.js');

/** @type {(value: any, name: string) => Uint8Array} */
function comparable(value, name) {
  if (ArrayBuffer.isView(value) || require('internal/util/types').isAnyArrayBuffer(value)) return bytesOf(value);
  const message = `The "${name}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** @type {(left: unknown, right: unknown) => boolean} */
function timingSafeEqual(left, right) {
  const [first, second] = [comparable(left, 'buf1'), comparable(right, 'buf2')];
  if (first.length === second.length) return equalInConstantTime(first, second);
  throw codedError(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
}

const none = () => [];

module.exports = unsupportedBinding('crypto', {
  ...cryptoBindingConstants,
  ...keyClasses,
  ...require('./jobs.js'),
  Hash,
  Hmac,
  oneShotDigest,
  timingSafeEqual,
  secureBuffer: (/** @type {number} */ size) => new Uint8Array(size),
  getHashes: () => [...hashNames],
  getCachedAliases: () => Object.create(null),
  getCiphers: none,
  getCurves: none,
  getMacs: none,
  getPqcKeyTypes: none,
  getFipsCrypto: () => 0,
  getFipsCryptoGeneration: () => 0,
  secureHeapUsed() {},
});
