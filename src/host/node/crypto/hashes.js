'use strict';

// Hashes and HMACs that are fed piece by piece.

const digests = require('./digests.native');
const { Buffer } = require('buffer');
const { codedError } = require('../errors/coded_error.js');
const { unsupported } = require('../realm/unsupported.js');
const { bytesOf } = require('./keys.js');

/** @typedef {{ name: string, size: number, isExtendable: boolean }} Digest */

/** @type {Record<string, number | undefined>} OpenSSL no longer gives these a default size. */
const DEFAULT_SIZES = { 'SHAKE-128': 16, 'SHAKE-256': 32 };

/** @type {Map<string, Digest>} */
const known = new Map();

/** @param {string} alias */
function findDigest(alias) {
  if (!known.has(alias)) {
    const [name, size = 0, isExtendable = false] = digests.describeDigest(alias) ?? [];
    if (name !== undefined) known.set(alias, { name, size: DEFAULT_SIZES[name] ?? size, isExtendable });
  }
  return known.get(alias);
}

/**
 * The name of a digest that an HMAC or a key can be built on.
 * @param {string} alias
 */
function fixedDigest(alias) {
  const digest = findDigest(alias);
  if (digest?.isExtendable === false) return digest.name;
  throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${alias}`);
}

/** @type {(digest: Digest, size: number | undefined, customization: unknown[]) => number} */
function outputSize(digest, size = digest.size, customization) {
  if (customization.some((part) => part !== undefined)) unsupported('A customized cSHAKE digest')();
  if (size === digest.size || digest.isExtendable) return size;
  throw codedError(
    Error,
    'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH',
    'error:030000B2:digital envelope routines::not XOF or invalid length',
  );
}

/** @type {(data: string | ArrayBufferView, encoding?: string) => ArrayBufferView} */
const encoded = (data, encoding) =>
  typeof data === 'string' ? Buffer.from(data, Buffer.isEncoding(encoding) ? encoding : 'utf8') : data;

/** @type {(output: ArrayBuffer | undefined, encoding?: string) => unknown} */
function present(output, encoding) {
  if (output === undefined) throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Digest failed');
  return Buffer.isEncoding(encoding) ? Buffer.from(output).toString(encoding) : Buffer.from(output);
}

class Hash {
  /** @type {Digest} */
  #digest;
  /** @type {object} */
  #state;
  #size;
  /** @type {ArrayBuffer | undefined} a stream and `digest` may both ask for it */
  #output;

  /**
   * @param {string | Hash} source
   * @param {number | undefined} size
   * @param {unknown[]} rest
   */
  constructor(source, size, ...rest) {
    const digest = typeof source === 'string' ? findDigest(source) : source.#digest;
    if (digest === undefined) throw new Error('Digest method not supported');
    this.#digest = digest;
    this.#size = outputSize(digest, size, rest.slice(2));
    this.#state = typeof source === 'string' ? digests.startHash(digest.name) : digests.copyHash(source.#state);
  }

  /** @type {(data: string | ArrayBufferView, encoding?: string) => boolean} */
  update(data, encoding) {
    return digests.updateHash(this.#state, encoded(data, encoding));
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    this.#output ??= digests.finishHash(this.#state, this.#size);
    return present(this.#output?.slice(0), encoding);
  }
}

class Hmac {
  /** @type {object | undefined} */
  #state;

  /** @type {(digest: string, key: import('./keys.js').ByteSource) => void} */
  init(digest, key) {
    this.#state = digests.startHmac(fixedDigest(digest), bytesOf(key));
  }

  /** @type {(data: string | ArrayBufferView, encoding?: string) => boolean} */
  update(data, encoding) {
    return this.#state !== undefined && digests.updateHmac(this.#state, encoded(data, encoding));
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    const output = this.#state === undefined ? new ArrayBuffer(0) : digests.finishHmac(this.#state);
    this.#state = undefined;
    return present(output, encoding);
  }
}

/** @type {(alias: string, id: number, cache: object, data: string | ArrayBufferView, encoding: string, encodingId: number, size?: number, ...customization: unknown[]) => unknown} */
function oneShotDigest(alias, _id, _cache, data, encoding, _encodingId, size, ...customization) {
  const digest = findDigest(alias);
  if (digest === undefined) throw new Error(`Digest method ${alias} is not supported`);
  return present(digests.hash(digest.name, encoded(data), outputSize(digest, size, customization)), encoding);
}

module.exports = { Hash, Hmac, findDigest, fixedDigest, oneShotDigest };
