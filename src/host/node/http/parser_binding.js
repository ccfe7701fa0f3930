'use strict';

const native = require('./parser.native');
const { Resource } = require('../net/resource.js');
const { optionValues } = require('../realm/options_binding.js');
const { drain } = require('../scheduling/ticks.js');
const { ConnectionsList } = require('./connections_list.js');
const { Buffer } = require('buffer');
const { FastBuffer } = require('internal/buffer');

/** @typedef {import('../net/byte_stream.js').ByteStream} ByteStream */

// The values of Event in parser.cc.
const HEAD = 0;
const BODY = 1;

// The library stores its callbacks on a parser under these indices.
const kOnHeaders = 1;
const kOnHeadersComplete = 2;
const kOnBody = 3;
const kOnMessageComplete = 4;
const kOnExecute = 5;

const REQUEST = 1;
// From this many names and values on, Node reports them ahead of the head, and the library then drops any excess.
const MANY_FIELDS = 64;
const NO_BYTES = new Uint8Array(0);

class HTTPParser extends Resource {
  native = native.create();
  isRequest = false;
  /** Whether the library has let go of it. A callback can cause that, with messages still to be parsed. */
  isFreed = false;
  /** The library's limit on names and values together. */
  maxHeaderPairs = 0;
  /** @type {ConnectionsList | undefined} */
  connections;
  /** @type {ByteStream | undefined} the stream that this reads directly */
  source;
  /** @type {Uint8Array} what is being parsed */
  bytes = NO_BYTES;
  size = 0;
  drainsAfterBody = false;

  /** @type {(type: number, resource: object, largestHead?: number, leniencies?: number, list?: ConnectionsList) => void} */
  initialize(type, resource, largestHead, leniencies = 0, connections = undefined) {
    native.reset(this.native, type, largestHead || Number(optionValues['--max-http-header-size']), leniencies);
    this.isRequest = type === REQUEST;
    this.isFreed = false;
    this.begin(this.isRequest ? 'HTTPINCOMINGMESSAGE' : 'HTTPCLIENTREQUEST', resource);
    this.connections = connections ?? undefined;
    this.connections?.add(this);
  }

  /** @param {Uint8Array} bytes */
  execute(bytes) {
    return this.parse(bytes, bytes.length, false);
  }

  /** @type {(bytes: Uint8Array, size: number, isFromTask: boolean) => number | Error} */
  parse(bytes, size, isFromTask) {
    this.bytes = bytes;
    this.size = size;
    this.drainsAfterBody = isFromTask;
    const mostFields = this.isRequest && this.maxHeaderPairs > 0 ? this.maxHeaderPairs : 0;
    const outcome = native.execute(this.native, bytes, size, mostFields, this, notify);
    if (!isFromTask) this.bytes = NO_BYTES;
    return typeof outcome === 'number' ? outcome : parseError(outcome);
  }

  finish() {
    const outcome = native.finish(this.native, this, notify);
    return typeof outcome === 'number' ? undefined : parseError(outcome);
  }

  // A server's parser takes reads straight from the socket's handle.
  /** @param {ByteStream} source */
  consume(source) {
    this.source = source;
    source.consumer = {
      consume: (bytes, sizeOrError) => {
        if (sizeOrError < 0) source.deliverToLibrary(bytes, sizeOrError);
        else this.#parseRead(bytes, sizeOrError, source.readsInTasks);
      },
    };
  }

  /** @type {(bytes: Uint8Array, size: number, isFromTask: boolean) => void} */
  #parseRead(bytes, size, isFromTask) {
    const result = this.parse(bytes, size, isFromTask);
    const { scope } = this;
    const outer = this.enter();
    this.bytes = bytes;
    /** @type {any} */ (this)[kOnExecute]?.(result);
    this.bytes = NO_BYTES;
    this.leave(outer, scope);
  }

  unconsume() {
    if (this.source !== undefined) this.source.consumer = undefined;
    this.source = undefined;
  }

  getCurrentBuffer() {
    return Buffer.from(this.bytes.subarray(0, this.size));
  }

  pause() {
    native.setPaused(this.native, true);
  }

  resume() {
    native.setPaused(this.native, false);
  }

  remove() {
    this.isFreed = true;
    this.connections?.parsers.delete(this);
    this.connections = undefined;
  }

  free() {
    this.end();
  }

  close() {
    this.end();
  }
}

/** @type {import('./parser.native').Notify<HTTPParser>} */
function notify(owner, event, first, second, major, minor, code, isUpgrade, keepsAlive) {
  const parser = /** @type {HTTPParser & Record<number, any>} */ (owner);
  if (parser.isFreed) return 0;
  const { scope } = parser;
  const outer = parser.enter();
  let result = 0;
  if (event === HEAD) {
    const onHead = parser[kOnHeadersComplete];
    if (!parser.isRequest && first.length >= MANY_FIELDS && parser[kOnHeaders]) {
      parser[kOnHeaders](first, '');
      first = undefined;
    }
    result = parser.isRequest
      ? onHead?.call(parser, major, minor, first, code, second, undefined, undefined, isUpgrade, keepsAlive)
      : onHead?.call(parser, major, minor, first, undefined, undefined, code, second, isUpgrade, keepsAlive);
  } else if (event === BODY) {
    parser[kOnBody]?.(new FastBuffer(parser.bytes.subarray(first, first + second)));
  } else {
    if (first !== undefined) parser[kOnHeaders]?.(first, '');
    parser[kOnMessageComplete]?.();
  }
  parser.leave(outer, scope);
  // In Node this one callback of the parser is an outermost one, and so a drain follows it.
  if (event === BODY && parser.drainsAfterBody) drain();
  return result;
}

/** @param {Exclude<import('./parser.native').Outcome, number>} failure */
const parseError = ([bytesParsed, code, reason]) =>
  Object.assign(new Error('Parse Error'), { bytesParsed, code, reason });

Object.assign(HTTPParser, {
  REQUEST,
  RESPONSE: 2,
  kOnMessageBegin: 0,
  kOnHeaders,
  kOnHeadersComplete,
  kOnBody,
  kOnMessageComplete,
  kOnExecute,
  kOnTimeout: 6,
  kLenientNone: 0,
  kLenientAll: 1023,
  kLenientHeaderValueRelaxed: 1024,
});

// Those from PRI to FLUSH belong to HTTP/2 and RTSP.
const allMethods = native.methodNames();
const methods = allMethods.toSpliced(
  allMethods.indexOf('PRI'),
  allMethods.indexOf('FLUSH') - allMethods.indexOf('PRI') + 1,
);

module.exports = { ConnectionsList, HTTPParser, allMethods, methods };
