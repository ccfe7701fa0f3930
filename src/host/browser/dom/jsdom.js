'use strict';

// jsdom, and all that it gets in place of Node.

const { isArrayBuffer } = require('../../../engine/values.native');
const { instantiate } = require('./jsdom.bundle');
const { InternalAbortController } = require('./internal_abort.js');
const { Utf8Decoder, Utf8Encoder, atob, btoa, randomFillSync, randomUUID } = require('./platform.js');

/**
 * jsdom's calls into gyre. ./connect.js sets them, since most of them need jsdom in turn.
 * @type {Record<string, any>}
 */
const host = {};

/** V8 has no SharedArrayBuffer while the snapshot is built, and jsdom takes these getters at once. */
class SharedArrayBufferGetters {
  get byteLength() {
    return Reflect.get(SharedArrayBuffer.prototype, 'byteLength', this);
  }

  get growable() {
    return Reflect.get(SharedArrayBuffer.prototype, 'growable', this);
  }
}

/** @param {string} text */
function URL(text) {
  return new (internal('whatwg-url').URL)(text);
}

const globals = {
  AbortController: InternalAbortController,
  SharedArrayBuffer: SharedArrayBufferGetters,
  TextDecoder: Utf8Decoder,
  TextEncoder: Utf8Encoder,
  URL,
  atob,
  btoa,
  global: globalThis,
  performance: { timeOrigin: 0, now: () => host.now() },
  setImmediate: (/** @type {() => void} */ steps) => host.queueTask(steps),
};

/** @param {string} name */
const implementedAs = (name) => Object.defineProperty({}, 'implementation', { get: () => host[name] });

/** @type {Record<string, unknown>} */
const substitutes = {
  '@napi-rs/canvas': null,
  'node:buffer': {},
  'node:crypto': { randomFillSync, randomUUID },
  'node:os': { availableParallelism: () => 1, cpus: () => [{}] },
  'node:util/types': { isArrayBuffer },
  'node:vm': { constants: {}, createContext: () => host.createGlobal(), runInContext() {} },
  'parse5-parser-stream': { ParserStream },
  'jsdom-dispatcher': { fetchCollected: (/** @type {unknown} */ _, /** @type {object} */ it) => host.fetchWhole(it) },
  'runtime-script-errors': (/** @type {object} */ window, /** @type {unknown} */ error) => host.report(window, error),
  'HTMLScriptElement-impl': implementedAs('ScriptElement'),
  'XMLHttpRequest-impl': implementedAs('XMLHttpRequest'),
  'WebSocket-impl': { implementation: { cleanUpWindow() {} } },
};

/** @param {object} options */
function ParserStream(options) {
  return new host.ParserStream(options);
}

const modules = instantiate(host, globals, (name) => substitutes[name]);

/**
 * A module of jsdom's, or a package that it depends on. The bundler looks for these calls, so `name` must be a literal.
 * @param {string} name
 */
const internal = (name) => modules[name]();

// Its modules form cycles that resolve only from here.
internal('browser/Window');

module.exports = { host, internal };
