'use strict';

const system = require('./system.native');
const { errname, getErrorMessage } = require('../realm/uv_binding.js');

/**
 * Node's library makes its error from what a failed call leaves in `context`.
 * @template T
 * @param {T | number} result
 * @param {string} syscall
 * @param {object} context
 */
function orReport(result, syscall, context) {
  if (typeof result !== 'number' || result >= 0) return /** @type {T} */ (result);
  Object.assign(context, { errno: result, code: errname(result), message: getErrorMessage(result), syscall });
}

/** @param {number[]} bytes */
const macAddress = (bytes) => bytes.map((byte) => (byte & 0xff).toString(16).padStart(2, '0')).join(':');

module.exports = {
  isBigEndian: false,
  getAvailableParallelism: () => system.parallelism(),
  getFreeMem: () => system.freeMemory(),
  getTotalMem: () => system.totalMemory(),
  getOSInformation: system.kernel,
  getUptime: system.uptime,
  getCPUs: () => system.processors().flat(),
  /** @param {Float64Array} into */
  getLoadAvg: (into) => into.set(system.loadAverages()),
  /** @param {object} context */
  getHomeDirectory: (context) => orReport(system.homeDirectory(), 'uv_os_homedir', context),
  /** @param {object} context */
  getHostname: (context) => orReport(system.hostName(), 'uv_os_gethostname', context),
  /** @type {(pid: number, priority: number, context: object) => unknown} */
  setPriority: (pid, priority, context) => orReport(system.setPriority(pid, priority), 'uv_os_setpriority', context),

  /** @type {(pid: number, context: object) => number | undefined} */
  getPriority(pid, context) {
    const [status, priority] = system.priority(pid);
    return orReport(status, 'uv_os_getpriority', context) === undefined ? undefined : priority;
  },

  /** @param {object} context */
  getInterfaceAddresses: (context) =>
    orReport(system.interfaces(), 'uv_interface_addresses', context)?.flatMap((entry) =>
      entry.with(4, macAddress(entry[4])),
    ),

  /** @type {(options: { encoding?: string } | null, context: object) => unknown} */
  getUserInfo(options, context) {
    const { Buffer } = require('buffer');
    const encoding = options?.encoding;
    const user = orReport(system.user(), 'uv_os_get_passwd', context);
    if (user === undefined) return undefined;
    const [uid, gid, ...names] = user;
    const [username, homedir, shell] = names.map((name) => {
      if (encoding === 'buffer') return Buffer.from(name);
      return Buffer.isEncoding(encoding) ? Buffer.from(name).toString(encoding) : name;
    });
    return { __proto__: null, uid, gid, username, homedir, shell };
  },
};
