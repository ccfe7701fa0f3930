'use strict';

const { symbols } = require('../realm/symbols.js');
const { Handle } = require('./handle.js');
const {
  WriteWrap,
  kBytesWritten,
  kLastWriteWasAsync,
  kReadBytesOrError,
  streamBaseState,
} = require('./stream_binding.js');
const { Buffer } = require('buffer');

/**
 * @typedef {import('./resource.js').Request} Request
 * @typedef {string | Uint8Array} Chunk
 * @typedef {{ consume(bytes: Uint8Array, sizeOrError: number): void }} Consumer takes reads in the library's place;
 *   the bytes are valid only during the call
 */

// What the library asks of anything that a net.Socket reads and writes. A subclass supplies `sendViews`.
class ByteStream extends Handle {
  bytesRead = 0;
  bytesWritten = 0;
  /** @type {((buffer?: ArrayBuffer) => unknown) | undefined} */
  onread;
  /** @type {Consumer | undefined} */
  consumer;
  /** @type {Uint8Array | undefined} */
  userBuffer;

  /** Whether a read is delivered by a task of the loop, with nothing of the program beneath it. */
  get readsInTasks() {
    return false;
  }

  /** @returns {any} */
  get librarySocket() {
    return /** @type {any} */ (this)[symbols.owner_symbol];
  }

  get isStreamBase() {
    return true;
  }

  /** @param {Uint8Array} buffer */
  useUserBuffer(buffer) {
    this.userBuffer = buffer;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {number} sizeOrError at most the size of the user's buffer
   */
  deliver(bytes, sizeOrError) {
    if (sizeOrError > 0) this.bytesRead += sizeOrError;
    if (this.consumer === undefined) this.deliverToLibrary(bytes, sizeOrError);
    else this.consumer.consume(bytes, sizeOrError);
  }

  /**
   * @param {Uint8Array} bytes
   * @param {number} sizeOrError
   */
  deliverToLibrary(bytes, sizeOrError) {
    streamBaseState[kReadBytesOrError] = sizeOrError;
    if (sizeOrError < 0) {
      this.onread?.();
    } else if (this.userBuffer === undefined) {
      this.onread?.(this.copyOf(bytes, sizeOrError));
    } else {
      this.userBuffer.set(bytes.subarray(0, sizeOrError));
      this.userBuffer = /** @type {Uint8Array | undefined} */ (this.onread?.()) ?? this.userBuffer;
    }
  }

  /**
   * Delivers bytes that are already there, in pieces that fit the user's buffer.
   * @param {Uint8Array} bytes
   */
  deliverAll(bytes) {
    for (let start = 0; start < bytes.length; ) {
      const piece = bytes.subarray(start, start + (this.userBuffer?.length || bytes.length));
      start += piece.length;
      this.deliver(piece, piece.length);
    }
  }

  /**
   * @param {Uint8Array} bytes
   * @param {number} size
   */
  copyOf(bytes, size) {
    return new Uint8Array(bytes.subarray(0, size)).buffer;
  }

  /**
   * @param {Uint8Array[]} _views
   * @param {unknown} [_attached] a handle to pass along
   * @returns {number} 0 if they are written, 1 if `awaitWrite` is to follow, or an error
   */
  sendViews(_views, _attached) {
    return 0;
  }

  /** @param {Request} _request to be completed when the last `sendViews` has ended */
  awaitWrite(_request) {}

  /**
   * @param {Request | null} request without one, a write that must wait returns a new one
   * @param {Chunk[]} chunks each followed by its encoding
   * @param {unknown} [attached]
   * @returns {number | Request}
   */
  writeChunks(request, chunks, attached) {
    const views = [];
    let size = 0;
    for (let index = 0; index < chunks.length; index += 2) {
      const chunk = chunks[index];
      const view = typeof chunk === 'string' ? Buffer.from(chunk, chunks[index + 1]) : chunk;
      views.push(view);
      size += view.byteLength;
    }
    return this.reportWrite(request, size, this.sendViews(views, attached));
  }

  /**
   * @param {Request | null} request
   * @param {number} size
   * @param {number} status as from `sendViews`
   */
  reportWrite(request, size, status) {
    /** @type {number | Request} */
    let result = status;
    if (status > 0) {
      const waiting = request ?? new WriteWrap();
      waiting.begin('WRITEWRAP');
      this.awaitWrite(waiting);
      result = request === null ? waiting : 0;
    }
    this.bytesWritten += size;
    streamBaseState[kBytesWritten] = size;
    streamBaseState[kLastWriteWasAsync] = status > 0 ? 1 : 0;
    return result;
  }

  /** @type {(request: Request | null, chunks: Chunk[], allBuffers: boolean) => number | Request} */
  writev(request, chunks, allBuffers) {
    return this.writeChunks(request, allBuffers ? chunks.flatMap((chunk) => [chunk, 'buffer']) : chunks);
  }

  /** @typedef {(request: Request | null, chunk: Chunk, attached?: unknown) => number | Request} Write */

  /** @type {Write} */
  writeBuffer(request, chunk, attached) {
    return this.writeChunks(request, [chunk, 'buffer'], attached);
  }

  /** @type {Write} */
  writeUtf8String(request, chunk, attached) {
    return this.writeChunks(request, [chunk, 'utf8'], attached);
  }

  /** @type {Write} */
  writeLatin1String(request, chunk) {
    return this.writeChunks(request, [chunk, 'latin1']);
  }

  /** @type {Write} */
  writeAsciiString(request, chunk) {
    return this.writeChunks(request, [chunk, 'latin1']);
  }

  /** @type {Write} */
  writeUcs2String(request, chunk) {
    return this.writeChunks(request, [chunk, 'utf16le']);
  }
}

exports.ByteStream = ByteStream;
