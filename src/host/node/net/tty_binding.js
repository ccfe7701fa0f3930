'use strict';

const { terminalSize } = require('../fs/files.native');
const { setMode } = require('./terminal.native');
const { errname, errorNumbers, getErrorMessage } = require('../realm/uv_binding.js');
const { StreamHandle } = require('./stream_handle.js');

class TTY extends StreamHandle {
  /**
   * @param {number} descriptor
   * @param {object} failure receives the error, if there is one
   */
  constructor(descriptor, failure) {
    super('TTYWrap', 'TTYWRAP');
    const errno = isStream(descriptor) ? this.open(descriptor) : errorNumbers.UV_EINVAL;
    if (errno === 0) return;
    this.close();
    Object.assign(failure, { errno, code: errname(errno), message: getErrorMessage(errno), syscall: 'uv_tty_init' });
  }

  /** @param {number[]} into */
  getWindowSize(into) {
    const size = terminalSize(this.fd);
    Object.assign(into, size);
    return size === undefined ? errorNumbers.UV_ENOTTY : 0;
  }

  /** @param {number} mode */
  setRawMode(mode) {
    return setMode(this.fd, mode);
  }
}

/** @param {number} descriptor */
const isStream = (descriptor) => !['FILE', 'UNKNOWN'].includes(require('internal/util').guessHandleType(descriptor));

// The modes are the values of Mode in terminal.cc.
module.exports = {
  TTY,
  UV_TTY_MODE_NORMAL: 0,
  UV_TTY_MODE_RAW_VT: 1,
  UV_TTY_MODE_IO: 2,
  isTTY: require('./tty_module.js').isatty,
};
