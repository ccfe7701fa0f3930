'use strict';

// How this run was asked for. ./start.js fills it in.

// The values of SourceKind in ../../common/program.h.
const SourceKind = Object.freeze({ file: 0, text: 1, standardInput: 2, worker: 3 });

const settings = {
  /** @type {number} */
  sourceKind: SourceKind.file,
  source: '',
  isNode10: false,
  // Microseconds on the monotonic clock.
  timeOrigin: 0,
};

module.exports = { SourceKind, settings };
