'use strict';

const codecs = require('./codecs.native');
const { otherConstants, processFields } = require('../realm/facts.generated');
const { whenFinished } = require('../scheduling/requests.js');

const constants = otherConstants.zlib;

/** @typedef {[flush: number, input: ArrayBufferView | null, inputStart: number, inputSize: number, output: ArrayBufferView, outputStart: number, outputSize: number]} Write */

/** @type {(view: ArrayBufferView | null, start: number, size: number) => Uint8Array} */
const partOf = (view, start, size) =>
  view === null
    ? new Uint8Array(0)
    : new Uint8Array(view.buffer, view.byteOffset, view.byteLength).subarray(start, start + size);

/** @param {number} errno */
const zstdErrorName = (errno) =>
  Object.keys(constants).find((name) => name.startsWith('ZSTD_error_') && constants[name] === errno);

class CodecHandle {
  #stream = {};
  /** @type {Uint32Array} the room that is left, and then the input */
  #state = new Uint32Array(2);
  #onWritten = () => {};
  #isWriting = false;
  /** @type {(message: string, errno: number, code?: string) => void} */
  onerror = () => {};

  /** @param {number} mode */
  constructor(mode) {
    this.mode = mode;
  }

  /** @type {(stream: object, state: Uint32Array, onWritten: () => void) => void} */
  attach(stream, state, onWritten) {
    this.#stream = stream;
    this.#state = state;
    this.#onWritten = onWritten;
  }

  /** @param {Write} write */
  write(...write) {
    const request = this.#run(codecs.processInPool, write);
    this.#isWriting = true;
    whenFinished(request, 'Zlib', (progress) => {
      this.#isWriting = false;
      if (this.#accept(progress)) this.#onWritten();
    });
  }

  /** @param {Write} write */
  writeSync(...write) {
    this.#accept(this.#run(codecs.process, write));
  }

  /** @type {(level: number, strategy: number) => void} */
  params(level, strategy) {
    codecs.setLevel(this.#idleStream('change the parameters of'), level, strategy);
  }

  reset() {
    codecs.reset(this.#idleStream('reset'));
  }

  close() {
    codecs.close(this.#stream);
  }

  /** @param {string} action */
  #idleStream(action) {
    if (this.#isWriting) throw new Error(`Cannot ${action} zlib stream while a write is in progress`);
    return this.#stream;
  }

  /** @type {<T>(native: (stream: object, flush: number, input: Uint8Array, output: Uint8Array) => T, write: Write) => T} */
  #run(native, [flush, input, inputStart, inputSize, output, outputStart, outputSize]) {
    const stream = this.#idleStream('write to');
    return native(stream, flush, partOf(input, inputStart, inputSize), partOf(output, outputStart, outputSize));
  }

  /** @param {codecs.Progress} progress */
  #accept([roomLeft, inputLeft, failure]) {
    if (failure === undefined) this.#state.set([roomLeft, inputLeft]);
    else this.onerror(failure[0], failure[1], failure[2] || zstdErrorName(failure[1]));
    return failure === undefined;
  }
}

class Zlib extends CodecHandle {
  /** @type {(windowBits: number, level: number, memoryLevel: number, strategy: number, state: Uint32Array, onWritten: () => void, dictionary?: ArrayBufferView, rejectsGarbage?: boolean) => void} */
  init(windowBits, level, memoryLevel, strategy, state, onWritten, dictionary, rejectsGarbage) {
    const parameters = [windowBits, level, memoryLevel, strategy];
    this.attach(codecs.open(this.mode, parameters, dictionary, rejectsGarbage), state, onWritten);
  }
}

class Brotli extends CodecHandle {
  /** @type {(parameters: Uint32Array, state: Uint32Array, onWritten: () => void, dictionary?: ArrayBufferView) => void} */
  init(parameters, state, onWritten, dictionary) {
    this.attach(codecs.open(this.mode, [...parameters], dictionary), state, onWritten);
  }
}

/** @param {number} mode */
const zstdHandle = (mode) =>
  class Zstd extends CodecHandle {
    constructor() {
      super(mode);
    }

    /** @type {(parameters: Uint32Array, pledgedSize: number | undefined, state: Uint32Array, onWritten: () => void, dictionary?: ArrayBufferView, rejectsGarbage?: boolean) => void} */
    init(parameters, pledgedSize, state, onWritten, dictionary, rejectsGarbage) {
      if (pledgedSize !== undefined) require('internal/validators').validateInteger(pledgedSize, 'pledgedSrcSize', 0);
      this.attach(codecs.open(mode, [...parameters], dictionary, rejectsGarbage, pledgedSize), state, onWritten);
    }
  };

module.exports = {
  ZLIB_VERSION: /** @type {Record<string, string>} */ (processFields.versions).zlib,
  Zlib,
  BrotliEncoder: Brotli,
  BrotliDecoder: Brotli,
  ZstdCompress: zstdHandle(constants.ZSTD_COMPRESS),
  ZstdDecompress: zstdHandle(constants.ZSTD_DECOMPRESS),
  /** @type {(data: string | ArrayBufferView, start: number) => number} */
  crc32: (data, start) => codecs.crc32(typeof data === 'string' ? require('buffer').Buffer.from(data) : data, start),
};
