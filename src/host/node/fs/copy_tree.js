'use strict';

// fs.cp. Node's library has a whole walk of its own for a copy with a filter, so these send it there.

const fs = require('fs');
const { dirname, resolve } = require('path');
const { codedError } = require('../errors/coded_error.js');

/** @typedef {[force: boolean, dereference: boolean, errorOnExist: boolean, verbatimSymlinks: boolean, preserveTimestamps: boolean, mode?: number]} Settings */

/** @param {Settings} settings */
function walkOptions([force, dereference, errorOnExist, verbatimSymlinks, preserveTimestamps, mode = 0]) {
  return {
    force,
    dereference,
    errorOnExist,
    verbatimSymlinks,
    preserveTimestamps,
    mode,
    recursive: true,
    filter: () => true,
  };
}

/**
 * Source: src/node_file.cc, CpSyncCheckPaths.
 * @type {(from: string, to: string, dereference: boolean, recursive: boolean) => void}
 */
function cpSyncCheckPaths(from, to, dereference, recursive) {
  const refusal = (/** @type {string} */ code, /** @type {string} */ message) =>
    codedError(Error, `ERR_FS_${code}`, message);
  const stat = dereference ? fs.statSync : fs.lstatSync;
  const source = stat(from, { bigint: true });
  const target = stat(to, { bigint: true, throwIfNoEntry: false });
  if (target?.ino === source.ino && target.dev === source.dev) {
    throw refusal('CP_EINVAL', `src and dest cannot be the same ${to}`);
  }
  if (source.isDirectory()) {
    if (target?.isDirectory() === false) {
      throw refusal('CP_DIR_TO_NON_DIR', `Cannot overwrite non-directory ${to} with directory ${from}`);
    }
    if (realPathOfNew(`${to}`).startsWith(`${fs.realpathSync.native(from)}/`)) {
      throw refusal('CP_EINVAL', `Cannot copy ${from}/ to a subdirectory of self ${to}`);
    }
    if (!recursive) throw refusal('EISDIR', `Recursive option not enabled, cannot copy a directory: ${from}/`);
  } else if (target?.isDirectory()) {
    throw refusal('CP_NON_DIR_TO_DIR', `Cannot overwrite directory ${to} with non-directory ${from}`);
  }
  if (source.isSocket()) throw refusal('CP_SOCKET', `Cannot copy a socket file: ${to}`);
  if (source.isFIFO()) throw refusal('CP_FIFO_PIPE', `Cannot copy a FIFO pipe: ${to}`);
  fs.mkdirSync(dirname(`${to}`), { recursive: true });
}

/** @param {string} path its last parts need not exist */
function realPathOfNew(path) {
  const absolute = resolve(path);
  let existing = dirname(absolute);
  while (!fs.existsSync(existing)) existing = dirname(existing);
  return resolve(fs.realpathSync.native(existing), `./${absolute.slice(existing.length)}`);
}

/** @type {(from: string, to: string, mode: number, preserveTimestamps: boolean) => void} */
function cpSyncOverrideFile(from, to, mode, preserveTimestamps) {
  fs.unlinkSync(to);
  fs.copyFileSync(from, to, mode);
  if (!preserveTimestamps) return;
  const { atime, mtime } = fs.statSync(from);
  fs.utimesSync(to, atime, mtime);
}

/** @type {(from: string, to: string, ...settings: Settings) => void} */
function cpSyncCopyDir(from, to, ...settings) {
  require('internal/fs/cp/cp-sync').cpSyncFn(`${from}`, `${to}`, walkOptions(settings));
}

// DEVIATION(gyre): the copy takes a trip through the pool for each step, where Node takes one for the whole tree.
class CpDirJob {
  /** @type {(error?: unknown) => void} */
  ondone = () => {};

  /**
   * @param {string} from
   * @param {string} to
   * @param {Settings} settings
   */
  constructor(from, to, ...settings) {
    this.run = () => {
      require('internal/fs/cp/cp')
        .cpFn(`${from}`, `${to}`, walkOptions(settings))
        .then(() => this.ondone(), this.ondone);
    };
  }
}

module.exports = { CpDirJob, cpSyncCheckPaths, cpSyncCopyDir, cpSyncOverrideFile };
