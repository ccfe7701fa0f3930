'use strict';

// The checks that Node's library leaves to its binding.

const { codedError } = require('../errors/coded_error.js');

/** @param {number} descriptor */
function checked(descriptor) {
  if (typeof descriptor !== 'number' || (descriptor & 0x7fffffff) !== descriptor) {
    require('internal/validators').validateInt32(descriptor, 'fd', 0);
  }
  return descriptor;
}

/**
 * The mode of `access` or `copyFile`.
 * @param {unknown} mode
 */
function checkedMode(mode) {
  mode ??= 0;
  if (typeof mode !== 'number')
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined');
  if (!Number.isFinite(mode)) throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'mode is out of range');
  if (mode <= -1 || mode >= 8) throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'mode is out of range: >= 0 && <= 7');
  return mode | 0;
}

module.exports = { checked, checkedMode };
