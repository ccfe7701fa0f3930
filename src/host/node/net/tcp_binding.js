'use strict';

const sockets = require('./sockets.native');
const { errorNumbers } = require('../realm/uv_binding.js');
const { Family } = require('./addresses.js');
const { Request } = require('./resource.js');
const { StreamHandle } = require('./stream_handle.js');

const { UV_EBADF } = errorNumbers;

const constants = { SOCKET: 0, SERVER: 1, UV_TCP_IPV6ONLY: 1, UV_TCP_REUSEPORT: 2 };

// The values of SocketOption in src/world/network.h.
const NO_DELAY = 0;
const KEEP_ALIVE = 1;
const KEEP_ALIVE_DELAY = 2;
const KEEP_ALIVE_INTERVAL = 3;
const KEEP_ALIVE_COUNT = 4;
const TYPE_OF_SERVICE = 5;
const RESET_ON_CLOSE = 8;

class TCP extends StreamHandle {
  typeOfService = 0;

  /** @param {number} kind */
  constructor(kind) {
    const isServer = kind === constants.SERVER;
    super(isServer ? 'TCPServerWrap' : 'TCPSocketWrap', isServer ? 'TCPSERVERWRAP' : 'TCPWRAP');
  }

  /** @typedef {(host: string, port: number, flags?: number) => number} Bind */

  /** @type {Bind} */
  bind(host, port, flags) {
    return this.#bind(Family.ipv4, host, port, flags);
  }

  /** @type {Bind} */
  bind6(host, port, flags) {
    return this.#bind(Family.ipv6, host, port, flags);
  }

  /** @type {(family: number, ...rest: Parameters<Bind>) => number} */
  #bind(family, host, port = 0, flags = 0) {
    if (!this.isOpen) return UV_EBADF;
    const isIpv6Only = (flags & constants.UV_TCP_IPV6ONLY) !== 0;
    return sockets.bind(this.id, family, host, port | 0, isIpv6Only, (flags & constants.UV_TCP_REUSEPORT) !== 0);
  }

  /** @typedef {(request: Request, host: string, port: number) => number} Connect */

  /** @type {Connect} */
  connect(request, host, port) {
    return this.connectTo(request, 'TCPCONNECTWRAP', [Family.ipv4, host, port]);
  }

  /** @type {Connect} */
  connect6(request, host, port) {
    return this.connectTo(request, 'TCPCONNECTWRAP', [Family.ipv6, host, port]);
  }

  /** @param {object} into */
  getsockname(into) {
    return this.#describe(into, false);
  }

  /** @param {object} into */
  getpeername(into) {
    return this.#describe(into, true);
  }

  /** @type {(into: object, ofPeer: boolean) => number} */
  #describe(into, ofPeer) {
    const found = this.isOpen ? sockets.address(this.id, ofPeer) : UV_EBADF;
    if (typeof found === 'number') return found;
    Object.assign(into, { address: found[0], family: `IPv${found[1]}`, port: found[2] });
    return 0;
  }

  /** @type {(option: number, value: number | boolean) => number} */
  #set(option, value) {
    return this.isOpen ? sockets.setOption(this.id, option, Number(value)) : UV_EBADF;
  }

  /** @param {boolean} enabled */
  setNoDelay(enabled) {
    return this.#set(NO_DELAY, enabled);
  }

  /** @type {(enabled: boolean, delay: number, interval?: number, count?: number) => number} */
  setKeepAlive(enabled, delay, interval = 1, count = 10) {
    const status = this.#set(KEEP_ALIVE, enabled);
    if (status < 0 || !enabled || !delay) return status;
    return (
      this.#set(KEEP_ALIVE_DELAY, delay) ||
      this.#set(KEEP_ALIVE_INTERVAL, interval) ||
      this.#set(KEEP_ALIVE_COUNT, count)
    );
  }

  /** @param {number} value */
  setTypeOfService(value) {
    this.typeOfService = value;
    return this.#set(TYPE_OF_SERVICE, value);
  }

  getTypeOfService() {
    return this.typeOfService;
  }

  /** @param {() => void} afterClose */
  reset(afterClose) {
    const status = this.fd < 0 ? 0 : this.#set(RESET_ON_CLOSE, true);
    this.close(afterClose);
    return status;
  }
}

exports.TCP = TCP;
exports.TCPConnectWrap = class TCPConnectWrap extends Request {};
exports.constants = constants;
