'use strict';

const files = require('./files.native');
const { fsConstants } = require('../realm/facts.generated');
const { symbols } = require('../realm/symbols.js');
const { checked, checkedMode } = require('./arguments.js');
const { fileError, orThrow } = require('./file_error.js');
const { inEncoding, isUtf8 } = require('./file_names.js');
const { FSReqCallback, perform } = require('./perform.js');

/**
 * @typedef {import('./perform.js').Manner} Manner
 * @typedef {string | Uint8Array} Path
 */

/**
 * An operation that gives no value.
 * @type {<Name extends keyof typeof files>(manner: Manner, name: Name, args: Parameters<(typeof files)[Name]>, syscall: string, path?: Path, dest?: Path) => unknown}
 */
const change = (manner, name, args, syscall, path, dest) =>
  perform(manner, name, args, (status) => {
    if (Number(status) < 0) throw fileError(Number(status), syscall, path, dest);
  });

/**
 * The forms of `syscall` for a path, a descriptor and a link.
 * @param {'changeMode' | 'changeOwner' | 'changeTimes'} name
 * @param {string} syscall
 * @param {number} valueCount
 */
function attributeSetters(name, syscall, valueCount) {
  /** @type {(subject: files.Subject, rest: any[], prefix: string, path?: Path) => unknown} */
  const set = (subject, rest, prefix, path) =>
    change(
      rest[valueCount],
      name,
      /** @type {any} */ ([subject, ...rest.slice(0, valueCount)]),
      prefix + syscall,
      path,
    );
  /** @type {[(path: Path) => unknown, (descriptor: number) => unknown, (link: Path) => unknown]} */
  const forms = [
    (path, ...rest) => set(path, rest, '', path),
    (descriptor, ...rest) => set(checked(descriptor), rest, 'f'),
    (link, ...rest) => set([link], rest, 'l', link),
  ];
  return forms;
}

const [chmod, fchmod] = attributeSetters('changeMode', 'chmod', 1);
const [chown, fchown, lchown] = attributeSetters('changeOwner', 'chown', 2);
const [utimes, futimes, lutimes] = attributeSetters('changeTimes', 'utime', 2);

/**
 * @param {'readLink' | 'realPath'} name
 * @returns {(path: Path, encoding: string | undefined, manner: Manner) => unknown}
 */
const nameOfPath = (name) => (path, encoding, manner) =>
  perform(manner, name, [path, isUtf8(encoding)], (result) =>
    inEncoding(/** @type {string} */ (orThrow(result, name.toLowerCase(), path)), encoding),
  );

/** @param {string | files.Failure} result */
function pathMade(result) {
  if (typeof result !== 'string') throw fileError(...result);
  return result;
}

/** @param {'cpSyncCheckPaths' | 'cpSyncCopyDir' | 'cpSyncOverrideFile'} name */
const copyStep =
  (name) =>
  (/** @type {unknown[]} */ ...args) =>
    Reflect.apply(require('./copy_tree.js')[name], undefined, args);

module.exports = {
  ...require('../modules/loader_files.js'),
  ...require('./file_content.js'),
  ...require('./file_status.js').statusOperations,
  FSReqCallback,
  kUsePromises: symbols.fs_use_promises_symbol,
  readlink: nameOfPath('readLink'),
  realpath: nameOfPath('realPath'),
  chmod,
  fchmod,
  chown,
  fchown,
  lchown,
  utimes,
  futimes,
  lutimes,
  cpSyncCheckPaths: copyStep('cpSyncCheckPaths'),
  cpSyncCopyDir: copyStep('cpSyncCopyDir'),
  cpSyncOverrideFile: copyStep('cpSyncOverrideFile'),

  get CpDirJob() {
    return require('./copy_tree.js').CpDirJob;
  },

  get StatWatcher() {
    return require('./stat_watcher.js').StatWatcher;
  },

  /** @type {(path: Path, mode: unknown, manner: Manner) => unknown} */
  access: (path, mode, manner) => change(manner, 'access', [path, checkedMode(mode)], 'access', path),
  /** @param {Path} path */
  existsSync: (path) => files.access(path, fsConstants.F_OK) === 0,
  /** @type {(descriptor: number, size: number, manner: Manner) => unknown} */
  ftruncate: (descriptor, size, manner) => change(manner, 'truncate', [checked(descriptor), size], 'ftruncate'),
  /** @type {(descriptor: number, manner: Manner) => unknown} */
  fsync: (descriptor, manner) => change(manner, 'flush', [checked(descriptor), false], 'fsync'),
  /** @type {(descriptor: number, manner: Manner) => unknown} */
  fdatasync: (descriptor, manner) => change(manner, 'flush', [checked(descriptor), true], 'fdatasync'),
  /** @type {(path: Path, manner: Manner) => unknown} */
  rmdir: (path, manner) => change(manner, 'removeDirectory', [path], 'rmdir', path),
  /** @type {(path: Path, manner: Manner) => unknown} */
  unlink: (path, manner) => change(manner, 'unlink', [path], 'unlink', path),
  /** @type {(from: Path, to: Path, manner: Manner) => unknown} */
  rename: (from, to, manner) => change(manner, 'rename', [from, to], 'rename', from, to),
  /** @type {(existing: Path, path: Path, manner: Manner) => unknown} */
  link: (existing, path, manner) => change(manner, 'link', [existing, path], 'link', existing, path),
  /** @type {(target: Path, path: Path, windowsFlags: number, manner: Manner) => unknown} */
  symlink: (target, path, _flags, manner) => change(manner, 'symlink', [target, path], 'symlink', target, path),
  /** @type {(from: Path, to: Path, mode: unknown, manner: Manner) => unknown} */
  copyFile: (from, to, mode, manner) => change(manner, 'copyFile', [from, to, checkedMode(mode)], 'copyfile', from, to),

  /** @type {(path: Path, mode: number, recursive: boolean, manner: Manner) => unknown} */
  mkdir: (path, mode, recursive, manner) =>
    recursive
      ? perform(manner, 'makeDirectories', [path, mode], (result) => pathMade(result) || undefined)
      : change(manner, 'makeDirectory', [path, mode], 'mkdir', path),

  /** @type {(prefix: Path, encoding: string | undefined, manner: Manner) => unknown} */
  mkdtemp: (prefix, encoding, manner) =>
    perform(manner, 'makeTemporaryDirectory', [prefix, isUtf8(encoding)], (result) =>
      inEncoding(pathMade(result), encoding),
    ),

  /**
   * The library has refused a directory unless the call is recursive. Retries serve only Windows.
   * @param {Path} path
   */
  rmSync(path) {
    const failure = files.removeTree(path);
    if (failure !== undefined) throw fileError(...failure);
  },

  /** @type {(path: Path, encoding: string | undefined, withTypes: boolean, manner: Manner) => unknown} */
  readdir: (path, encoding, withTypes, manner) =>
    perform(manner, 'list', [path, false, isUtf8(encoding)], ([status, , listings]) => {
      orThrow(status, 'scandir', path);
      const [, names, types] = listings[0];
      const encoded = isUtf8(encoding) ? names : names.map((name) => inEncoding(name, encoding));
      return withTypes ? [encoded, types] : encoded;
    }),

  /** @type {(path: Path, encoding: string | undefined, withTypes: boolean, manner: Manner) => unknown} */
  readdirRecursive: (path, encoding, withTypes, manner) =>
    perform(manner, 'list', [path, true, isUtf8(encoding)], ([status, failedPath, listings]) => {
      orThrow(status, 'scandir', failedPath);
      const names = listings.flatMap(([folder, names]) =>
        names.map((name) => inEncoding(withTypes || !folder ? name : `${folder}/${name}`, encoding)),
      );
      if (!withTypes) return names;
      return [
        names,
        listings.flatMap(([, , types]) => types),
        listings.map(([, { length }]) => length),
        listings.map(([folder]) => inEncoding(folder, encoding)),
      ];
    }),
};
