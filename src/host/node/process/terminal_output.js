'use strict';

// Gives standard output what a tty.WriteStream has, without loading node:net for it.

const { terminalSize } = require('../fs/files.native');
const { process } = require('../realm/process_object.js');
const { getColorDepth, hasColors } = require('internal/tty');

const CURSOR_METHODS = ['clearLine', 'clearScreenDown', 'cursorTo', 'moveCursor'];

/** @param {any} stream */
function addTerminalFeatures(stream) {
  const getWindowSize = () => [stream.columns, stream.rows];
  Object.assign(stream, { isTTY: true, _type: 'tty', getColorDepth, getWindowSize, hasColors });
  for (const name of CURSOR_METHODS) {
    stream[name] = (/** @type {unknown[]} */ ...args) => require('internal/readline/callbacks')[name](stream, ...args);
  }

  // The size is asked for each time, so that only a program that listens for `resize` has a signal to poll for.
  for (const [index, name] of ['columns', 'rows'].entries()) {
    Object.defineProperty(stream, name, {
      configurable: true,
      enumerable: true,
      get: () => terminalSize(stream.fd)?.[index],
      set: (value) => Object.defineProperty(stream, name, { value, writable: true }),
    });
  }
  stream.on('newListener', function watchSize(/** @type {unknown} */ event) {
    if (event !== 'resize') return;
    stream.off('newListener', watchSize);
    process.on('SIGWINCH', () => stream.emit('resize'));
  });
}

exports.addTerminalFeatures = addTerminalFeatures;
