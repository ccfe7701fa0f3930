'use strict';

// Node's library keeps `process._exiting` and `process.exitCode` here.
module.exports = { exitState: new Int32Array(new ArrayBuffer(12)), EXITING: 0, EXIT_CODE: 1, HAS_EXIT_CODE: 2 };
