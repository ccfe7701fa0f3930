'use strict';

// Standard output and error. Writes block until they are done, so nothing is waiting when the process ends.

const { scriptNameOf } = require('../../../engine/scripts.native');
const { terminalSize, writeText, write } = require('../fs/files.native');
const { process } = require('../realm/process_object.js');
const { errorNumbers } = require('../realm/uv_binding.js');

const STANDARD_ERROR = 2;
// What a shell reports of a program that SIGPIPE has ended.
const CUT_SHORT = 141;

/** @param {string} line */
function printError(line) {
  writeText(STANDARD_ERROR, `${line}\n`, -1);
}

/**
 * @this {any}
 * @param {string | Uint8Array} chunk
 * @param {string} encoding
 * @param {(error?: Error) => void} done
 */
function writeChunk(chunk, encoding, done) {
  const bytes =
    typeof chunk === 'string' && encoding !== 'utf8' ? require('buffer').Buffer.from(chunk, encoding) : chunk;
  const status = typeof bytes === 'string' ? writeText(this.fd, bytes, -1) : write(this.fd, bytes, -1);
  if (status >= 0) return done();
  // DEVIATION(gyre): Node would print an error, or go on printing to nobody.
  if (status === errorNumbers.UV_EPIPE && this.fd !== STANDARD_ERROR && !hasErrorListener(this))
    process.exit(process.exitCode || CUT_SHORT);
  done(new (require('internal/errors').ErrnoException)(status, 'write'));
}

/**
 * The console and `pipe` add listeners of their own, which do not mean that the program can cope.
 * @param {any} stream
 */
function hasErrorListener(stream) {
  return stream
    .listeners('error')
    .some((/** @type {Function} */ listener) => !scriptNameOf(listener)?.startsWith('node:'));
}

/**
 * As in Node, a standard stream outlives `destroy` and its own errors.
 * @this {any}
 * @param {Error | null} error
 * @param {(error: Error | null) => void} done
 */
function surviveDestroy(error, done) {
  done(error);
  this._undestroy();
}

/** @param {number} fd */
function createOutput(fd) {
  const { Writable } = require('stream');
  const stream = new Writable({ decodeStrings: false, write: writeChunk, destroy: surviveDestroy });
  return Object.assign(stream, { fd, readable: false, _isStdio: true, destroySoon: stream.destroy });
}

function defineStandardStreams() {
  // Made ahead, since nearly every program prints. Standard input is Node's own.
  for (const [name, stream] of Object.entries({ stdout: createOutput(1), stderr: createOutput(STANDARD_ERROR) })) {
    let isFirstUse = true;
    const get = () => {
      if (isFirstUse && terminalSize(stream.fd) !== undefined)
        require('./terminal_output.js').addTerminalFeatures(stream);
      isFirstUse = false;
      return stream;
    };
    Object.defineProperty(process, name, { configurable: true, enumerable: true, get });
  }
}

module.exports = { defineStandardStreams, printError };
