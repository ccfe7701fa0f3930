'use strict';

// Work that Node's library runs at once, with a callback, or for a promise of Web Crypto.

const digests = require('./digests.native');
const { codedError } = require('../errors/coded_error.js');
const { cryptoBindingConstants: constants } = require('../realm/facts.generated');
const { whenFinished } = require('../scheduling/requests.js');
const { findDigest, fixedDigest } = require('./hashes.js');
const { KeyObjectHandle, bytesOf } = require('./keys.js');

/**
 * @typedef {import('./keys.js').ByteSource} ByteSource
 * @typedef {{ native: string, args: unknown[], finish?: (output: any) => unknown }} Plan
 */

/**
 * @param {string} type its name in async_hooks
 * @param {(...args: any[]) => Plan} makePlan
 */
const jobClass = (type, makePlan) =>
  class Job {
    #mode;
    #plan;
    /** @type {(error?: Error, value?: unknown) => void} */
    ondone = () => {};

    /**
     * @param {number} mode
     * @param {unknown[]} args
     */
    constructor(mode, ...args) {
      this.#mode = mode;
      this.#plan = makePlan(...args);
    }

    run() {
      const { native, args } = this.#plan;
      const natives = /** @type {any} */ (digests);
      if (this.#mode === constants.kCryptoJobSync) return this.#outcome(natives[native](...args));
      const request = natives[`${native}InPool`](...args);
      if (this.#mode === constants.kCryptoJobAsync) {
        return whenFinished(request, type, (output) => this.ondone(...this.#outcome(output)));
      }
      return new Promise((resolve, reject) =>
        whenFinished(request, type, (output) => {
          const [cause, value] = this.#outcome(output);
          if (cause === undefined) return resolve(value);
          const message = 'The operation failed for an operation-specific reason';
          reject(require('internal/util').lazyDOMException(message, { name: 'OperationError', cause }));
        }),
      );
    }

    /** @type {(output: unknown) => [error: Error | undefined, value?: unknown]} */
    #outcome(output) {
      if (!output) return [new Error('Deriving bits failed')];
      return [undefined, this.#plan.finish ? this.#plan.finish(output) : output];
    }
  };

/** @type {(kdf: string, numbers: Record<string, number>, bytes: Record<string, string | ByteSource>, size: number) => Plan} */
const derivation = (kdf, numbers, bytes, size) => ({
  native: 'derive',
  args: [
    kdf,
    Object.keys(numbers),
    Object.values(numbers),
    Object.keys(bytes),
    Object.values(bytes).map((value) => (typeof value === 'string' ? value : bytesOf(value))),
    size,
  ],
});

/**
 * The program may change its input while the job is under way.
 * @param {ByteSource} source
 */
const copyOf = (source) => new Uint8Array(bytesOf(source));

module.exports = {
  RandomBytesJob: jobClass('RandomBytesRequest', (target, offset, size) => ({
    native: 'fillRandomly',
    args: [bytesOf(target).subarray(offset, offset + size)],
    finish: () => undefined,
  })),

  SecretKeyGenJob: jobClass('KeyGenRequest', (bits, algorithm, usages, isExtractable) => {
    const { InternalCryptoKey } = require('internal/crypto/keys');
    const bytes = new Uint8Array(algorithm === undefined ? Math.floor(bits / 8) : Math.ceil(bits / 8));
    function finish() {
      const secret = algorithm === undefined ? bytes : require('internal/crypto/util').truncateToBitLength(bits, bytes);
      const handle = new KeyObjectHandle().init(constants.kKeyTypeSecret, secret);
      return algorithm === undefined ? handle : new InternalCryptoKey(handle, algorithm, usages, isExtractable);
    }
    return { native: 'fillRandomly', args: [bytes], finish };
  }),

  HashJob: jobClass('HashRequest', (alias, data, bits) => {
    const digest = findDigest(alias);
    return { native: 'hash', args: [digest?.name, copyOf(data), bits === undefined ? digest?.size : bits / 8] };
  }),

  HmacJob: jobClass('SignRequest', (purpose, digest, key, data, signature) => {
    const expected = purpose === constants.kSignJobModeVerify ? copyOf(signature) : undefined;
    return {
      native: 'hmac',
      args: [fixedDigest(digest), bytesOf(key), copyOf(data)],
      finish: (mac) => (expected === undefined ? mac : digests.equalInConstantTime(bytesOf(mac), expected)),
    };
  }),

  // `pkcs5` lifts the minimum sizes that NIST sets.
  PBKDF2Job: jobClass('PBKDF2Request', (pass, salt, iter, size, digest) =>
    derivation('PBKDF2', { iter, pkcs5: 1 }, { pass, salt, digest: fixedDigest(digest) }, size),
  ),

  HKDFJob: jobClass('DeriveBitsRequest', (alias, key, salt, info, size) => {
    const digest = fixedDigest(alias);
    // Source: RFC 5869, section 2.3.
    if (size > 255 * (findDigest(alias)?.size ?? 0)) {
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
    }
    return derivation('HKDF', {}, { digest, key, salt, info }, size);
  }),

  ScryptJob: jobClass('ScryptRequest', (pass, salt, n, r, p, memory, size) => {
    const complaint = digests.checkScrypt(n, r, p, memory);
    if (complaint !== undefined) {
      const message = `Invalid scrypt params${complaint && `: ${complaint}`}`;
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', message);
    }
    return derivation('SCRYPT', { n, r, p, maxmem_bytes: memory }, { pass, salt }, size);
  }),

  Argon2Job: jobClass('Argon2Request', (pass, salt, lanes, size, memcost, iter, secret, ad, variant) =>
    derivation(['ARGON2D', 'ARGON2I', 'ARGON2ID'][variant], { lanes, memcost, iter }, { pass, salt, secret, ad }, size),
  ),
};
