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

/** @param {boolean} asBigInts */
const sharedFields = (asBigInts) => (asBigInts ? bigintStatValues : statValues);

/**
 * The library reads a promised status only later, so that one is a copy. A typed array of this size is slow to make.
 * @param {Float64Array | BigInt64Array} fields
 * @param {Manner} manner
 */
function handOver(fields, manner) {
  if (typeof manner !== 'symbol') return fields;
  if (fields === bigintStatValues) return fields.slice(0, STAT_FIELDS);
  const copy = new Array(STAT_FIELDS);
  for (let i = 0; i < STAT_FIELDS; i++) copy[i] = statValues[i];
  return copy;
}

/** @param {'stat' | 'lstat'} syscall */
const statOfPath =
  (syscall) =>
  /** @type {(path: Path, asBigInts: boolean, manner: Manner, throwIfNoEntry?: boolean) => unknown} */
  (path, asBigInts, manner, throwIfNoEntry) => {
    const fields = sharedFields(asBigInts);
    return perform(manner, 'status', [path, syscall === 'stat', asBigInts, fields], (status) => {
      if (throwIfNoEntry === false && (status === errorNumbers.UV_ENOENT || status === errorNumbers.UV_ENOTDIR))
        return undefined;
      orThrow(status, syscall, path);
      return handOver(fields, manner);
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
    const fields = sharedFields(asBigInts);
    return perform(manner, 'descriptorStatus', [checked(descriptor), asBigInts, fields], (status) => {
      orThrow(status, 'fstat');
      return handOver(fields, manner);
    });
  },

  /** @type {(path: Path, asBigInts: boolean, manner: Manner) => unknown} */
  statfs: (path, asBigInts, manner) =>
    perform(manner, 'volumeStatus', [path], (result) =>
      /** @type {number[]} */ (orThrow(result, 'statfs', path)).map((field) => (asBigInts ? BigInt(field) : field)),
    ),
};

module.exports = { STAT_FIELDS, statusOperations };
