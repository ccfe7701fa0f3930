'use strict';

// The stat family.

const { errorNumbers } = require('../realm/uv_binding.js');
const { checked } = require('./arguments.js');
const { orThrow } = require('./file_error.js');
const { perform } = require('./perform.js');

/**
 * @typedef {import('./perform.js').Manner} Manner
 * @typedef {string | Uint8Array} Path
 */

const STAT_FIELDS = 18;
const statValues = new Float64Array(2 * STAT_FIELDS);
const bigintStatValues = new BigInt64Array(2 * STAT_FIELDS);

/**
 * @param {boolean} asBigInts
 * @param {Manner} manner
 */
function statFields(asBigInts, manner) {
  if (manner === undefined) return asBigInts ? bigintStatValues : statValues;
  return asBigInts ? new BigInt64Array(STAT_FIELDS) : new Float64Array(STAT_FIELDS);
}

/** @param {'stat' | 'lstat'} syscall */
const statOfPath =
  (syscall) =>
  /** @type {(path: Path, asBigInts: boolean, manner: Manner, throwIfNoEntry?: boolean) => unknown} */
  (path, asBigInts, manner, throwIfNoEntry) => {
    const fields = statFields(asBigInts, manner);
    return perform(manner, 'status', [path, syscall === 'stat', asBigInts, fields], (status) => {
      if (throwIfNoEntry === false && (status === errorNumbers.UV_ENOENT || status === errorNumbers.UV_ENOTDIR))
        return undefined;
      orThrow(status, syscall, path);
      return fields;
    });
  };

const statusOperations = {
  kFsStatsFieldsNumber: STAT_FIELDS,
  statValues,
  bigintStatValues,
  stat: statOfPath('stat'),
  lstat: statOfPath('lstat'),

  /** @type {(descriptor: number, asBigInts: boolean, manner: Manner) => unknown} */
  fstat(descriptor, asBigInts, manner) {
    const fields = statFields(asBigInts, manner);
    return perform(manner, 'descriptorStatus', [checked(descriptor), asBigInts, fields], (status) => {
      orThrow(status, 'fstat');
      return fields;
    });
  },

  /** @type {(path: Path, asBigInts: boolean, manner: Manner) => unknown} */
  statfs: (path, asBigInts, manner) =>
    perform(manner, 'volumeStatus', [path], (result) =>
      /** @type {number[]} */ (orThrow(result, 'statfs', path)).map((field) => (asBigInts ? BigInt(field) : field)),
    ),
};

module.exports = { STAT_FIELDS, statusOperations };
