'use strict';

// Turns a window into a worker's global object, by taking away what only a window has.
// https://html.spec.whatwg.org/multipage/workers.html#the-global-scope

const { defineMembers, tagged } = require('../dom/idl.js');
const { interfaceOf } = require('../dom/interfaces.js');

/** @typedef {import('../window/realm.js').Realm} Realm */

const EXPOSED =
  `AbortController AbortSignal Blob BroadcastChannel ByteLengthQueuingStrategy CloseEvent CountQueuingStrategy
  Crypto CustomEvent DOMException DOMMatrix DOMMatrixReadOnly DOMPoint DOMPointReadOnly DOMRect DOMRectReadOnly
  DOMStringList ErrorEvent Event EventSource EventTarget File FileList FileReader FormData Headers MessageChannel
  MessageEvent MessagePort Performance ProgressEvent PromiseRejectionEvent QuotaExceededError ReadableByteStreamController
  ReadableStream ReadableStreamBYOBReader ReadableStreamBYOBRequest ReadableStreamDefaultController
  ReadableStreamDefaultReader Request Response Scheduler TaskController TaskPriorityChangeEvent TaskSignal TextDecoder
  TextDecoderStream TextEncoder TextEncoderStream TransformStream TransformStreamDefaultController URL URLSearchParams
  WebSocket Worker WritableStream WritableStreamDefaultController WritableStreamDefaultWriter XMLHttpRequest
  XMLHttpRequestEventTarget XMLHttpRequestUpload atob btoa cancelAnimationFrame clearInterval clearTimeout
  crossOriginIsolated crypto fetch isSecureContext onerror onlanguagechange onmessage onmessageerror onoffline ononline
  onrejectionhandled onunhandledrejection origin performance queueMicrotask reportError requestAnimationFrame scheduler
  self setInterval setTimeout structuredClone`.split(/\s+/);
const PARTS_OF_LOCATION = 'hash host hostname href origin pathname port protocol search'.split(' ');
const PARTS_OF_NAVIGATOR =
  'appCodeName appName appVersion hardwareConcurrency language languages onLine platform product userAgent'.split(' ');

/**
 * A class whose one instance shows some of another object's properties.
 * @param {Realm} realm
 * @param {string} name
 * @param {any} source
 * @param {string[]} parts
 */
function createView(realm, name, source, parts) {
  const Interface = createInterface(realm, name);
  for (const part of parts) {
    defineMembers(Interface.prototype, {
      get [part]() {
        return source[part];
      },
    });
  }
  return Object.create(Interface.prototype);
}

/**
 * @param {Realm} realm
 * @param {string} name
 * @param {any} [Base]
 */
function createInterface(realm, name, Base = realm.window.Object) {
  const classes = tagged({
    [name]: class extends Base {
      constructor() {
        super();
        throw new realm.TypeError('Illegal constructor');
      }
    },
  });
  Object.defineProperty(realm.window, name, { value: classes[name], writable: true, configurable: true });
  return classes[name];
}

/**
 * @param {Realm} realm
 * @param {string} url
 * @param {object} members those of a dedicated worker's own
 */
function makeWorkerGlobal(realm, url, members) {
  const { window } = realm;
  const { navigator } = window;
  // The glue's own global has only what the language has.
  const kept = new Set([...Object.getOwnPropertyNames(globalThis), ...EXPOSED]);
  for (const name of Object.getOwnPropertyNames(window)) {
    if (!kept.has(name) && !name.startsWith('_')) delete window[name];
  }
  const location = createView(realm, 'WorkerLocation', new (interfaceOf(window, 'URL'))(url), PARTS_OF_LOCATION);
  Object.getPrototypeOf(location).toString = () => url;
  const Scope = createInterface(realm, 'WorkerGlobalScope', interfaceOf(window, 'EventTarget'));
  Object.setPrototypeOf(window, createInterface(realm, 'DedicatedWorkerGlobalScope', Scope).prototype);
  Object.assign(window, members, {
    location,
    navigator: createView(realm, 'WorkerNavigator', navigator, PARTS_OF_NAVIGATOR),
  });
}

module.exports = { makeWorkerGlobal };
