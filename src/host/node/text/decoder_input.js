'use strict';

const { isArrayBuffer, isSharedArrayBuffer } = require('../../../engine/values.native');

const codes = () => require('internal/errors').codes;

/**
 * @param {unknown} input
 * @returns {ArrayBufferView | ArrayBufferLike}
 */
function checkedBytes(input) {
  if (ArrayBuffer.isView(input) || isArrayBuffer(input) || isSharedArrayBuffer(input))
    return /** @type {any} */ (input);
  throw new (codes().ERR_INVALID_ARG_TYPE)('input', ['SharedArrayBuffer', 'ArrayBuffer', 'ArrayBufferView'], input);
}

/** @param {string} encoding */
function invalidData(encoding) {
  return Object.assign(new TypeError(`The encoded data was not valid for encoding ${encoding}`), {
    code: 'ERR_ENCODING_INVALID_ENCODED_DATA',
  });
}

module.exports = { checkedBytes, invalidData };
