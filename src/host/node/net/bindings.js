'use strict';

// The bindings for sockets, pipes, terminals and child processes.

const { terminalSize } = require('../fs/files.native');
const { unsupported } = require('../realm/unsupported.js');

module.exports = {
  tty_wrap: () => ({
    isTTY: (/** @type {number} */ fd) => terminalSize(fd) !== undefined,
    TTY: unsupported('node:tty'),
  }),
};
