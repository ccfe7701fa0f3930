'use strict';

// What Node's Worker class stands on. Source: src/node_worker.cc.

const { createLinks, send } = require('../../common/threads/post_office.native');
const { joinWorker, startWorker, stopWorker, takeThreadId, useStack } = require('../../common/threads/threads.native');
const { Endpoint } = require('../../common/channel.js');
const { receiveSettings } = require('../../common/threads/parcels.js');
const { memoryUsage } = require('../process/process.native');
const { setTimeOrigin, timeOrigin } = require('../process/performance_binding.js');
const { process } = require('../realm/process_object.js');
const { unsupportedMembers } = require('../realm/unsupported.js');
const { captureScope, untracked } = require('../scheduling/async_scope.js');
const { openPort, packer, portOf } = require('./message_port.js');

const MEBIBYTE = 2 ** 20;
// The places of a worker's resource limits, each in MiB or negative.
const [YOUNG, OLD, CODE, STACK] = [0, 1, 2, 3];
const STACK_MEBIBYTES = 4;
const SMALLEST_STACK = 0.1875;

/** @typedef {{ name: string, isInternal: boolean, execArgv: string[], limits: Float64Array, origin: [number, number] }} Settings */

/** @type {[code?: string, reason?: string][]} by how it ended */
const FAILURES = [[], ['ERR_WORKER_OUT_OF_MEMORY', 'JS heap out of memory'], ['ERR_WORKER_INIT_FAILED']];

class Worker {
  #settings;
  #variables;
  #link;
  /** @type {any} a port whose link hangs up when the thread ends */
  #life;
  #isReferenced = false;
  #scope = captureScope('WORKER', this);
  /** @type {((code: number, error?: string, reason?: string) => void) | null} */
  onexit = null;

  /**
   * @param {unknown} _url
   * @param {Record<string, string> | null | undefined} env null for a copy of this thread's, undefined to share it
   * @param {string[] | undefined} execArgv
   * @param {Float64Array} limits
   * @param {boolean} _tracksDescriptors
   * @param {boolean} isInternal
   * @param {string} name
   */
  constructor(_url, env, execArgv, limits, _tracksDescriptors, isInternal, name) {
    const variables = env === null ? process.env : env;
    this.#variables = variables && Object.entries(variables).map((variable) => variable.join('='));
    /** @type {Settings} */
    this.#settings = {
      name,
      isInternal,
      execArgv: execArgv ?? process.execArgv,
      limits: limits.slice(),
      origin: timeOrigin(),
    };
    this.threadId = takeThreadId();
    this.threadName = name;
    const [mine, theirs] = createLinks();
    this.#link = theirs;
    send(mine, packer.pack(this.#settings, []));
    this.messagePort = openPort(new Endpoint(mine)).target;
  }

  startThread() {
    const heap = this.#settings.limits[OLD];
    const heapBytes = heap > 0 && heap < 2 ** 20 ? Math.ceil(heap * MEBIBYTE) : undefined;
    const life = startWorker(this.threadId, this.#link, heapBytes, this.#variables);
    if (typeof life === 'string') throw new (require('internal/errors').codes.ERR_WORKER_INIT_FAILED)(life);
    // To async_hooks this port is the worker.
    const port = untracked(() => openPort(new Endpoint(life)));
    port.scope = this.#scope;
    // Node does not list a worker among the active resources.
    port.hasRef = () => false;
    port.onHangup = () => {
      port.close();
      const [end, exitCode, failure] = joinWorker(this.threadId);
      const [code, reason = failure] = FAILURES[end];
      this.onexit?.(exitCode, code, reason);
    };
    this.#life = port.target;
    this.ref();
  }

  stopThread() {
    stopWorker(this.threadId);
  }

  ref() {
    this.#isReferenced = true;
    portOf(this.#life).setReferenced(true);
  }

  unref() {
    this.#isReferenced = false;
    portOf(this.#life).setReferenced(false);
  }

  hasRef() {
    return this.#isReferenced && portOf(this.#life).endpoint !== undefined;
  }

  getResourceLimits() {
    return withDefaults(this.#settings.limits);
  }

  // The library then reports no utilization.
  loopStartTime() {
    return -1;
  }
}
Object.assign(
  Worker.prototype,
  unsupportedMembers('worker', [
    'cpuUsage',
    'getHeapStatistics',
    'startCpuProfile',
    'startHeapProfile',
    'takeHeapSnapshot',
  ]),
);

/** @param {Float64Array} limits */
function withDefaults(limits) {
  const defaults = {
    [YOUNG]: 192,
    [OLD]: Math.floor(memoryUsage()[5] / MEBIBYTE),
    [CODE]: 0,
    [STACK]: STACK_MEBIBYTES,
  };
  return limits.map((limit, place) => (limit < 0 ? defaults[place] : limit));
}

/** @type {unknown} */
let parentPort;

const binding = {
  Worker,
  isMainThread: true,
  isInternalThread: false,
  ownsProcessState: true,
  threadId: 0,
  threadName: '',
  getEnvMessagePort: () => parentPort,
  kMaxYoungGenerationSizeMb: YOUNG,
  kMaxOldGenerationSizeMb: OLD,
  kCodeRangeSizeMb: CODE,
  kStackSizeMb: STACK,
  kTotalResourceLimitCount: 4,
};

/**
 * Makes this thread a worker, before the library has asked.
 * @param {number} threadId
 * @param {number} link
 */
function becomeWorker(threadId, link) {
  const { name, isInternal, execArgv, limits, origin } = /** @type {Settings} */ (receiveSettings(link));
  Object.assign(binding, {
    isMainThread: false,
    isInternalThread: isInternal,
    ownsProcessState: false,
    threadId,
    threadName: name,
    resourceLimits: withDefaults(limits),
  });
  setTimeOrigin(...origin);
  useStack(Math.max(limits[STACK] > 0 ? limits[STACK] : STACK_MEBIBYTES, SMALLEST_STACK) * MEBIBYTE);
  process.execArgv = execArgv;
  parentPort = openPort(new Endpoint(link)).target;
}

module.exports = { becomeWorker, binding };
