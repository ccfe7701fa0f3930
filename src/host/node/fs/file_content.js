'use strict';

// Opening, reading, writing and closing.

const files = require('./files.native');
const { decode } = require('../../common/bytes.native');
const { utf8 } = require('../../common/encodings.js');
const { markOwn } = require('../messaging/own_objects.js');
const { symbols } = require('../realm/symbols.js');
const { whenFinished } = require('../scheduling/requests.js');
const { checked } = require('./arguments.js');
const { closing, opened } = require('./descriptors.js');
const { fileError, orThrow } = require('./file_error.js');
const { inPool, perform } = require('./perform.js');

/**
 * @typedef {import('./perform.js').Manner} Manner
 * @typedef {string | Uint8Array} Path
 * @typedef {number | bigint | null | undefined} Position
 */

/** @type {any} Node's library loads this binding before `buffer` */
let loadedBufferClass;

function bufferClass() {
  loadedBufferClass ??= require('buffer').Buffer;
  return loadedBufferClass;
}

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
  perform(manner, 'close', [closing(checked(descriptor))], (status) => void orThrow(status, 'close'));

/** @type {(failure: files.Failure, file: Path | number) => Error} */
const wholeFileError = ([status, call], file) =>
  fileError(status, call, call === 'open' ? /** @type {Path} */ (file) : undefined);

/** @param {Path | number} file */
const pathOrDescriptor = (file) => (typeof file === 'number' ? checked(file) : file);

/** @type {import('../messaging/own_objects.js').Manner} */
const MOVING = { kind: 'FileHandle', describe: (handle) => closing(handle.releaseFD()), isMoved: true };

class FileHandle {
  /** @param {number} descriptor */
  constructor(descriptor) {
    this.fd = descriptor;
    markOwn(this, MOVING);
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
  /**
   * @param {Path} _path
   * @param {number} flags
   * @param {number} sizeLimit
   */
  constructor(_path, flags, sizeLimit) {
    this.flags = flags;
    this.sizeLimit = sizeLimit;
  }

  /** @type {(error: Error | null, content?: Uint8Array, descriptor?: number, size?: number) => void} */
  ondone() {}

  /** @param {Path} path */
  run(path) {
    whenFinished(inPool.readFile(path, this.flags, this.sizeLimit), 'FSReqCallback', (result) => {
      if (!Array.isArray(result)) this.ondone(null, bufferClass().from(result), -1, result.byteLength);
      else if (result[0] >= 0) this.ondone(null, undefined, opened(result[0]), result[1]);
      else this.ondone(fileError(result[0], /** @type {string} */ (result[1]), path));
    });
  }
}

// Opens, writes and closes a file in one trip to the pool.
class WriteFileJob {
  /**
   * @param {Path} _path
   * @param {number} flags
   * @param {number} mode
   * @param {ArrayBufferView} content
   */
  constructor(_path, flags, mode, content) {
    this.flags = flags;
    this.mode = mode;
    this.content = content;
  }

  /** @type {(error: Error | null) => void} */
  ondone() {}

  /** @param {Path} path */
  run(path) {
    whenFinished(inPool.writeFile(path, this.flags, this.mode, this.content), 'FSReqCallback', (failure) =>
      this.ondone(failure === undefined ? null : wholeFileError(failure, path)),
    );
  }
}

module.exports = {
  /** @param {number} descriptor */
  reviveFileHandle: (descriptor) => new FileHandle(opened(descriptor)),
  FileHandle,
  ReadFileJob,
  WriteFileJob,
  close,

  /** @type {(path: Path, flags: number, mode: number, manner: Manner) => unknown} */
  open: (path, flags, mode, manner) =>
    perform(manner, 'open', [path, flags, mode], (descriptor) => opened(orThrow(descriptor, 'open', path))),

  /** @type {(path: Path, flags: number, mode: number, manner: Manner) => unknown} */
  openFileHandle: (path, flags, mode, manner) =>
    perform(
      manner,
      'open',
      [path, flags, mode],
      (descriptor) => new FileHandle(opened(orThrow(descriptor, 'open', path))),
    ),

  /** @type {(descriptor: number, into: ArrayBufferView, offset: number, length: number, position: Position, manner: Manner) => unknown} */
  read: (descriptor, into, offset, length, position, manner) =>
    perform(manner, 'read', [checked(descriptor), partOf(into, offset, length), filePosition(position)], (count) =>
      orThrow(count, 'read'),
    ),

  /** @type {(descriptor: number, views: ArrayBufferView[], position: Position, manner: Manner) => unknown} */
  readBuffers(descriptor, views, position, manner) {
    const parts = views.map((view) => partOf(view));
    const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
    return perform(manner, 'read', [checked(descriptor), whole, filePosition(position)], (count) => {
      let rest = whole.subarray(0, orThrow(count, 'read'));
      for (const part of parts) {
        part.set(rest.subarray(0, part.length));
        rest = rest.subarray(part.length);
      }
      return count;
    });
  },

  /** @type {(file: Path | number, flags: number) => string} */
  readFileUtf8(file, flags) {
    const result = files.readFile(pathOrDescriptor(file), flags, Number.MAX_SAFE_INTEGER);
    if (Array.isArray(result)) throw wholeFileError(/** @type {files.Failure} */ (result), file);
    return decode(result, 0, result.byteLength, utf8);
  },

  /** @type {(descriptor: number, from: ArrayBufferView, offset: number, length: number, position: Position, manner: Manner) => unknown} */
  writeBuffer: (descriptor, from, offset, length, position, manner) =>
    write(descriptor, partOf(from, offset, length), position, manner),

  /** @type {(descriptor: number, text: string, position: Position, encoding: string | undefined, manner: Manner) => unknown} */
  writeString(descriptor, text, position, encoding, manner) {
    const Buffer = bufferClass();
    return write(descriptor, Buffer.from(text, Buffer.isEncoding(encoding) ? encoding : 'utf8'), position, manner);
  },

  /** @type {(descriptor: number, views: ArrayBufferView[], position: Position, manner: Manner) => unknown} */
  writeBuffers: (descriptor, views, position, manner) =>
    write(descriptor, bufferClass().concat(views.map((view) => partOf(view))), position, manner),

  /** @type {(file: Path | number, text: string, flags: number, mode: number) => void} */
  writeFileUtf8(file, text, flags, mode) {
    const failure = files.writeFile(pathOrDescriptor(file), flags, mode, bufferClass().from(text));
    if (failure !== undefined) throw wholeFileError(failure, file);
  },
};
