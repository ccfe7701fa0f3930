'use strict';

// util.types

const values = require('../../../engine/values.native');

const BOX_TESTS = [
  values.isNumberObject,
  values.isStringObject,
  values.isBooleanObject,
  values.isBigIntObject,
  values.isSymbolObject,
];

module.exports = {
  ...Object.fromEntries(
    Object.entries(values).filter(([name]) => name.startsWith('is') && name !== 'isOrdinaryObject'),
  ),
  isAnyArrayBuffer: (/** @type {unknown} */ value) => values.isArrayBuffer(value) || values.isSharedArrayBuffer(value),
  isBoxedPrimitive(/** @type {unknown} */ value) {
    for (let i = 0; i < BOX_TESTS.length; i++) if (BOX_TESTS[i](value)) return true;
    return false;
  },
};
