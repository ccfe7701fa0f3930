'use strict';

const { sendSignal } = require('../process/process.native');
const { createCommand, exitOf, spawn } = require('./children.native');
const { errorNumbers } = require('../realm/uv_binding.js');
const { descriptorFor, signalName } = require('./command.js');
const { Watcher } = require('./watcher.js');

const constants = { kProcessFlagDetached: 1, kProcessFlagWindowsHide: 2, kProcessFlagWindowsVerbatimArguments: 4 };

class Process extends Watcher {
  /** @type {number | undefined} */
  pid;
  /** @type {((code: number, signal: string) => void) | undefined} */
  onexit;

  constructor() {
    super('ProcessWrap');
  }

  /**
   * @param {string} file
   * @param {unknown[] | undefined} args
   * @param {string | undefined} directory
   * @param {string[] | undefined} environment
   * @param {import('./command.js').Stdio[]} stdio
   * @param {number} flags
   * @param {number} [user]
   * @param {number} [group]
   */
  spawn(file, args, directory, environment, stdio, flags, user, group) {
    const isDetached = (flags & constants.kProcessFlagDetached) !== 0;
    const descriptors = stdio.map(descriptorFor);
    const texts = args?.map(String) ?? [file];
    const command = createCommand(file, texts, directory ?? '', environment, descriptors, isDetached, user, group);
    const [status, pipes] = spawn(this.id, command);
    for (const [index, pipe] of pipes.entries()) if (pipe >= 0) stdio[index].handle.attach(pipe);
    if (status < 0) return status;
    this.pid = status;
    this.setWatching(true);
    return 0;
  }

  /** @param {number} signal */
  kill(signal) {
    return this.isWatching ? sendSignal(/** @type {number} */ (this.pid), signal) : errorNumbers.UV_ESRCH;
  }

  onReady() {
    const [code, signal] = exitOf(this.id);
    this.setWatching(false);
    this.onexit?.(code, signalName(signal) ?? '');
  }
}

module.exports = { Process, constants };
