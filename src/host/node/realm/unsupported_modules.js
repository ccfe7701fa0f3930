'use strict';

// Built-in modules that load with all their names, and throw when one is called.
module.exports = [
  ...require('../net/unsupported_modules.js'),
  'inspector',
  'inspector/promises',
  'repl',
  'sea',
  'sqlite',
  'trace_events',
  'wasi',
];
