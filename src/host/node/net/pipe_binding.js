'use strict';

const sockets = require('./sockets.native');
const { errorNumbers } = require('../realm/uv_binding.js');
const { Family } = require('./addresses.js');
const { Request } = require('./resource.js');
const { StreamHandle } = require('./stream_handle.js');

const constants = { SOCKET: 0, SERVER: 1, IPC: 2, UV_READABLE: 1, UV_WRITABLE: 2 };

const READABLE_BY_ALL = 0o444;
const WRITABLE_BY_ALL = 0o222;

/**
 * The system would end such a path at the zero, and so use another file. Source: libuv src/unix/pipe.c, includes_nul.
 * @param {string} path
 */
const hasInnerZero = (path) => path.indexOf('\0') > 0;

// A Unix socket, or a pipe to another process.
class Pipe extends StreamHandle {
  path = '';
  /** @type {StreamHandle | null} what came with the bytes that are being read */
  pendingHandle = null;

  /** @param {number} kind */
  constructor(kind) {
    super('PipeWrap', kind === constants.SERVER ? 'PIPESERVERWRAP' : 'PIPEWRAP', kind === constants.IPC);
  }

  /** @param {string} path */
  bind(path) {
    if (hasInnerZero(path)) return errorNumbers.UV_EINVAL;
    this.path = path;
    return this.isOpen ? sockets.bind(this.id, Family.unix, path, 0, false, false) : errorNumbers.UV_EBADF;
  }

  /** @type {(request: Request, path: string) => number} */
  connect(request, path) {
    if (hasInnerZero(path)) return errorNumbers.UV_EINVAL;
    return this.connectTo(request, 'PIPECONNECTWRAP', [Family.unix, path, 0]);
  }

  /** @param {number} access */
  fchmod(access) {
    const mode =
      (access & constants.UV_READABLE ? READABLE_BY_ALL : 0) | (access & constants.UV_WRITABLE ? WRITABLE_BY_ALL : 0);
    require('fs').chmodSync(this.path, mode);
    return 0;
  }

  /** @type {StreamHandle['deliver']} */
  deliver(bytes, sizeOrError) {
    const descriptor = sockets.takeAttached(this.id);
    if (descriptor >= 0) this.pendingHandle = handleFor(descriptor);
    super.deliver(bytes, sizeOrError);
  }
}

/** @param {number} descriptor */
function handleFor(descriptor) {
  const TCP_KIND = 0;
  const isTcp = require('./terminal.native').kindOf(descriptor) === TCP_KIND;
  const handle = new (isTcp ? require('./tcp_binding.js').TCP : Pipe)(constants.SOCKET);
  handle.open(descriptor);
  return handle;
}

exports.Pipe = Pipe;
exports.PipeConnectWrap = class PipeConnectWrap extends Request {};
exports.constants = constants;
