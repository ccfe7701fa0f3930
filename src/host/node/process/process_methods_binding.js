'use strict';

const { nanoseconds } = require('../../common/time.native');
const files = require('../fs/files.native');
const native = require('./process.native');
const { fileError } = require('../fs/file_error.js');
const { osConstants } = require('../realm/facts.generated');
const { symbols } = require('../realm/symbols.js');
const { unsupported, unsupportedMembers } = require('../realm/unsupported.js');
const { now } = require('./performance_binding.js');
const { printError } = require('./stdio.js');

const hrtimeBuffer = new Uint32Array(new ArrayBuffer(12));
const hrtimeAsBigInt = new BigUint64Array(hrtimeBuffer.buffer, 0, 1);

function cwd() {
  const result = files.workingDirectory();
  if (typeof result === 'number') throw fileError(result, 'uv_cwd');
  return result;
}

function getActiveResourcesInfo() {
  const typeOf = (/** @type {{ type: string }} */ { type }) => type;
  return [
    ...require('../scheduling/requests.js').activeRequests().map(typeOf),
    ...require('../scheduling/handles.js').referencedHandles().map(typeOf),
    ...require('../scheduling/timeouts.js')
      .referencedTimers()
      .map(() => 'Timeout'),
    ...require('../scheduling/immediates.js')
      .referencedImmediates()
      .map(() => 'Immediate'),
  ];
}

module.exports = {
  hrtimeBuffer,
  hrtime() {
    const time = nanoseconds();
    hrtimeBuffer[0] = 0;
    hrtimeBuffer[1] = Number(time / 1_000_000_000n);
    hrtimeBuffer[2] = Number(time % 1_000_000_000n);
  },
  hrtimeBigInt() {
    hrtimeAsBigInt[0] = nanoseconds();
  },
  uptime: () => now() / 1000,

  cwd,
  /** @param {string} path */
  chdir(path) {
    const status = files.changeDirectory(path);
    if (status < 0) throw fileError(status, 'chdir', cwd(), path);
  },
  /** @param {number} [mask] */
  umask(mask) {
    const previous = native.swapUmask(mask ?? 0);
    if (mask === undefined) native.swapUmask(previous);
    return previous;
  },

  /** @param {Float64Array} into */
  cpuUsage: (into) => into.set(native.resourceUsage(false).slice(0, 2)),
  /** @param {Float64Array} into */
  threadCpuUsage: (into) => into.set(native.resourceUsage(true).slice(0, 2)),
  /** @param {Float64Array} into */
  resourceUsage: (into) => into.set(native.resourceUsage(false)),
  /** @param {Float64Array} into */
  memoryUsage: (into) => into.set(native.memoryUsage().slice(0, into.length)),
  rss: () => native.memoryUsage()[0],
  constrainedMemory: () => native.memoryLimits()[0],
  availableMemory: () => native.memoryLimits()[1],
  getActiveResourcesInfo,
  _getActiveRequests: () => require('../scheduling/requests.js').activeRequests(),
  _getActiveHandles: () =>
    require('../scheduling/handles.js')
      .referencedHandles()
      .map((handle) => Reflect.get(handle, symbols.owner_symbol) ?? handle),

  reallyExit: (code = 0) => native.exit(code),
  abort: () => native.sendSignal(native.identity()[0], osConstants.signals.SIGABRT),
  /** @type {(pid: number | string, signal: number) => number} */
  _kill: (pid, signal) => native.sendSignal(Number(pid), signal),
  _rawDebug: printError,
  /** @param {string} [path] */
  loadEnvFile: (path) => require('../text/parse_env.js').loadEnvFile(path),

  // ./start.js has done this.
  patchProcessObject() {},
  setEmitWarningSync() {},
  dlopen: unsupported('A native addon (process.dlopen)'),
  ...unsupportedMembers('process', ['_debugProcess', '_debugEnd', 'execve']),
};
