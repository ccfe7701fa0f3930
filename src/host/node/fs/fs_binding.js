'use strict';

const files = require('./files.native');
const { decode } = require('../../common/bytes.native');
const { utf8 } = require('../../common/encodings.js');
const loaderFiles = require('../modules/loader_files.js');
const { fsConstants } = require('../realm/facts.generated');
const { symbols } = require('../realm/symbols.js');
const { unsupported, unsupportedMembers } = require('../realm/unsupported.js');
const { errorNumbers } = require('../realm/uv_binding.js');
const { whenFinished } = require('../scheduling/requests.js');
const { fileError, orThrow } = require('./file_error.js');
const { inEncoding, isUtf8 } = require('./file_names.js');
const { FSReqCallback, perform } = require('./perform.js');

/**
 * @typedef {import('./perform.js').Manner} Manner
 * @typedef {string | Uint8Array} Path
 * @typedef {number | bigint | null | undefined} Position
 */

const STAT_FIELDS = 18;
const statValues = new Float64Array(2 * STAT_FIELDS);
const bigintStatValues = new BigInt64Array(2 * STAT_FIELDS);

const WRITING_FLAGS = fsConstants.O_WRONLY | fsConstants.O_RDWR | fsConstants.O_CREAT | fsConstants.O_TRUNC;

/** @param {number} flags */
function readOnly(flags) {
  if (flags & WRITING_FLAGS) unsupported('Opening a file for writing (fs.open)')();
  return flags;
}

/** @param {number} descriptor */
function checked(descriptor) {
  require('internal/validators').validateInt32(descriptor, 'fd', 0);
  return descriptor;
}

/**
 * @param {boolean} asBigInts
 * @param {Manner} manner
 */
function statFields(asBigInts, manner) {
  if (manner === undefined) return asBigInts ? bigintStatValues : statValues;
  return asBigInts ? new BigInt64Array(STAT_FIELDS) : new Float64Array(STAT_FIELDS);
}

/** @param {'stat' | 'lstat'} syscall */
const statOfPath =
  (syscall) =>
  /** @type {(path: Path, asBigInts: boolean, manner: Manner, throwIfNoEntry?: boolean) => unknown} */
  (path, asBigInts, manner, throwIfNoEntry) => {
    const fields = statFields(asBigInts, manner);
    return perform(manner, 'status', [path, syscall === 'stat', asBigInts, fields], (status) => {
      if (throwIfNoEntry === false && (status === errorNumbers.UV_ENOENT || status === errorNumbers.UV_ENOTDIR))
        return undefined;
      orThrow(status, syscall, path);
      return fields;
    });
  };

/**
 * @param {'readLink' | 'realPath'} name
 * @returns {(path: Path, encoding: string | undefined, manner: Manner) => unknown}
 */
const nameOfPath = (name) => (path, encoding, manner) =>
  perform(manner, name, [path, isUtf8(encoding)], (result) =>
    inEncoding(/** @type {string} */ (orThrow(result, name.toLowerCase(), path)), encoding),
  );

/** @type {(view: ArrayBufferView, offset?: number, length?: number) => Uint8Array} */
const partOf = (view, offset, length) =>
  new Uint8Array(view.buffer, view.byteOffset + (offset ?? 0), length ?? view.byteLength - (offset ?? 0));

/** @param {Position} position */
const filePosition = (position) =>
  typeof position === 'bigint' || Number.isSafeInteger(position) ? /** @type {number} */ (position) : -1;

/** @type {(descriptor: number, bytes: Uint8Array, position: Position, manner: Manner) => unknown} */
const write = (descriptor, bytes, position, manner) =>
  perform(manner, 'write', [checked(descriptor), bytes, filePosition(position)], (count) => orThrow(count, 'write'));

/** @type {(descriptor: number, manner?: Manner) => any} */
const close = (descriptor, manner) =>
  perform(manner, 'close', [checked(descriptor)], (status) => void orThrow(status, 'close'));

class FileHandle {
  /** @param {number} descriptor */
  constructor(descriptor) {
    this.fd = descriptor;
  }

  close() {
    return close(this.releaseFD(), symbols.fs_use_promises_symbol);
  }

  closeSync() {
    close(this.releaseFD());
  }

  releaseFD() {
    const { fd } = this;
    this.fd = -1;
    return fd;
  }
}

// Opens, measures, reads and closes a small file in one trip to the pool.
class ReadFileJob {
  /** @type {(error: Error | null, content?: Uint8Array, descriptor?: number, size?: number) => void} */
  ondone = () => {};

  /**
   * @param {Path} _path
   * @param {number} flags
   * @param {number} sizeLimit
   */
  constructor(_path, flags, sizeLimit) {
    this.flags = readOnly(flags);
    this.sizeLimit = sizeLimit;
  }

  /** @param {Path} path */
  run(path) {
    const request = /** @type {any} */ (files).readFileInPool(path, this.flags, this.sizeLimit);
    whenFinished(request, 'FSReqCallback', (/** @type {files.WholeFile} */ [status, failedCall, content, size]) => {
      if (status < 0) this.ondone(fileError(status, failedCall, failedCall === 'open' ? path : undefined));
      else if (content === undefined) this.ondone(null, undefined, status, size);
      else this.ondone(null, require('buffer').Buffer.from(content), -1, size);
    });
  }
}

module.exports = {
  ...loaderFiles,
  FSReqCallback,
  FileHandle,
  ReadFileJob,
  kUsePromises: symbols.fs_use_promises_symbol,
  kFsStatsFieldsNumber: STAT_FIELDS,
  statValues,
  bigintStatValues,
  close,
  stat: statOfPath('stat'),
  lstat: statOfPath('lstat'),
  readlink: nameOfPath('readLink'),
  realpath: nameOfPath('realPath'),

  /** @type {(descriptor: number, asBigInts: boolean, manner: Manner) => unknown} */
  fstat(descriptor, asBigInts, manner) {
    const fields = statFields(asBigInts, manner);
    return perform(manner, 'descriptorStatus', [checked(descriptor), asBigInts, fields], (status) => {
      orThrow(status, 'fstat');
      return fields;
    });
  },

  /** @type {(path: Path, mode: number | null | undefined, manner: Manner) => unknown} */
  access(path, mode, manner) {
    require('internal/validators').validateInteger(mode ?? 0, 'mode', 0, 7);
    return perform(manner, 'access', [path, mode ?? 0], (status) => void orThrow(status, 'access', path));
  },

  /** @param {Path} path */
  existsSync: (path) => files.access(path, fsConstants.F_OK) === 0,

  /** @type {(path: Path, flags: number, mode: number, manner: Manner) => unknown} */
  open: (path, flags, mode, manner) =>
    perform(manner, 'open', [path, readOnly(flags), mode], (descriptor) => orThrow(descriptor, 'open', path)),

  /** @type {(path: Path, flags: number, mode: number, manner: Manner) => unknown} */
  openFileHandle: (path, flags, mode, manner) =>
    perform(
      manner,
      'open',
      [path, readOnly(flags), mode],
      (descriptor) => new FileHandle(orThrow(descriptor, 'open', path)),
    ),

  /** @type {(descriptor: number, into: ArrayBufferView, offset: number, length: number, position: Position, manner: Manner) => unknown} */
  read: (descriptor, into, offset, length, position, manner) =>
    perform(manner, 'read', [checked(descriptor), partOf(into, offset, length), filePosition(position)], (count) =>
      orThrow(count, 'read'),
    ),

  /** @type {(file: Path | number, flags: number) => string} */
  readFileUtf8(file, flags) {
    const [status, failedCall, content = new ArrayBuffer(0)] =
      typeof file === 'number'
        ? files.readDescriptor(file, Number.MAX_SAFE_INTEGER)
        : files.readFile(file, readOnly(flags), Number.MAX_SAFE_INTEGER);
    orThrow(status, failedCall, failedCall === 'open' ? /** @type {Path} */ (file) : undefined);
    return decode(content, 0, content.byteLength, utf8);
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

  // Only descriptors that the process inherited can be written to.
  /** @type {(descriptor: number, from: ArrayBufferView, offset: number, length: number, position: Position, manner: Manner) => unknown} */
  writeBuffer: (descriptor, from, offset, length, position, manner) =>
    write(descriptor, partOf(from, offset, length), position, manner),
  /** @type {(descriptor: number, text: string, position: Position, encoding: string | undefined, manner: Manner) => unknown} */
  writeString: (descriptor, text, position, encoding, manner) =>
    write(descriptor, require('buffer').Buffer.from(text, encoding), position, manner),
  /** @type {(descriptor: number, views: ArrayBufferView[], position: Position, manner: Manner) => unknown} */
  writeBuffers: (descriptor, views, position, manner) =>
    write(descriptor, require('buffer').Buffer.concat(views.map((view) => partOf(view))), position, manner),
  /** @type {(file: Path | number, text: string) => unknown} */
  writeFileUtf8: (file, text) =>
    typeof file === 'number' ? orThrow(files.writeText(file, text, -1), 'write') : unsupported('fs.writeFileSync')(),

  WriteFileJob: unsupported('fs.writeFile'),
  StatWatcher: unsupported('fs.watchFile'),
  readBuffers: unsupported('fs.readv'),
  cpSyncCheckPaths: unsupported('fs.cpSync'),
  ...unsupportedMembers(
    'fs',
    'chmod chown copyFile fchmod fchown fdatasync fsync ftruncate futimes lchown link lutimes mkdir mkdtemp rename rmSync rmdir statfs symlink unlink utimes'.split(
      ' ',
    ),
  ),
};
