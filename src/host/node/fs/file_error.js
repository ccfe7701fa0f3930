'use strict';

/**
 * @param {number} errno negative
 * @param {string} syscall
 * @param {string | Uint8Array} [path]
 * @param {string | Uint8Array} [dest]
 * @returns {Error}
 */
function fileError(errno, syscall, path, dest) {
  const { UVException } = require('internal/errors');
  const text = (/** @type {typeof path} */ name) =>
    typeof name === 'object' ? require('buffer').Buffer.from(name).toString() : name;
  const error = new UVException({ errno, code: undefined, syscall, path: text(path), dest: text(dest) });
  Error.captureStackTrace(error, fileError);
  // Node's native errors are plain ones.
  return Object.setPrototypeOf(error, Error.prototype);
}

/**
 * @template T
 * @param {T | number} result
 * @param {string} syscall
 * @param {string | Uint8Array} [path]
 */
function orThrow(result, syscall, path) {
  if (typeof result === 'number' && result < 0) throw fileError(result, syscall, path);
  return /** @type {T} */ (result);
}

module.exports = { fileError, orThrow };
