'use strict';

// Most programs want only `isatty`, so Node's own module, which needs node:net, loads when a stream is asked for.

const { terminalSize } = require('../fs/files.native');
const { lazyExports } = require('./lazy_exports.js');

/** @param {any} descriptor */
const isatty = (descriptor) => (descriptor | 0) === descriptor && terminalSize(descriptor) !== undefined;

/** @param {() => any} loadOriginal */
const createModule = (loadOriginal) => lazyExports({ isatty }, ['ReadStream', 'WriteStream'], loadOriginal);

module.exports = { createModule, isatty };
