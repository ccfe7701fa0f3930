'use strict';

// Hashes, HMAC, random values and key derivation. Ciphers, signatures and certificates throw when they are used.

const { codedError } = require('../errors/coded_error.js');
const { cryptoBindingConstants, hashNames } = require('../realm/facts.generated');
const { unsupported, unsupportedBinding } = require('../realm/unsupported.js');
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

/** @type {Record<string, string>} the binding's members that gyre lacks, under a name that users know */
const MISSING = {
  Encryption: 'CipherBase AESCipherJob ChaCha20Poly1305CipherJob RSACipherJob',
  'Signing with a private key': 'Sign Verify SignJob',
  'Generating a key pair': 'DhKeyPairGenJob DsaKeyPairGenJob EcKeyPairGenJob NamedKeyPairGenJob RsaKeyPairGenJob',
  'Key agreement': 'DiffieHellman DiffieHellmanGroup ECDH DHBitsJob KEMEncapsulateJob KEMDecapsulateJob',
  'Work with primes': 'RandomPrimeJob CheckPrimeJob',
  'A MAC other than HMAC': 'Mac KmacJob',
  'This digest': 'CShakeJob TurboShakeJob KangarooTwelveJob',
};

/**
 * Web Crypto would wrap an error that is thrown here in a vague one, but passes a rejection on.
 * @type {(feature: string, member: string) => Function}
 */
function standIn(feature, member) {
  const refuse = unsupported(`${feature} (node:crypto)`);
  return class {
    /** @param {unknown} mode */
    constructor(mode) {
      if (!member.endsWith('Job') || mode !== cryptoBindingConstants.kCryptoJobWebCrypto) refuse();
    }

    async run() {
      refuse();
    }
  };
}

const standIns = Object.entries(MISSING).flatMap(([feature, members]) =>
  members.split(' ').map((member) => [member, standIn(feature, member)]),
);

const none = () => [];

module.exports = unsupportedBinding('crypto', {
  ...cryptoBindingConstants,
  ...Object.fromEntries(standIns),
  ...keyClasses,
  ...require('./jobs.js'),
  ...require('../tls/secure_context.js'),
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
