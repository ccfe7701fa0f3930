'use strict';

// Built-in modules that gyre stands in front of, so that they load only when they are needed.

/** @type {Record<string, (loadOriginal: () => any) => unknown>} */
module.exports = {
  'internal/deps/undici/undici': (loadOriginal) => require('../messaging/undici_module.js').createModule(loadOriginal),
  tty: (loadOriginal) => require('./tty_module.js').createModule(loadOriginal),
};
