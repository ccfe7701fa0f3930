'use strict';

// Makes a jsdom window, the top one or a frame's, into one that runs on gyre's loop.

const { defineLazily } = require('../../../engine/realms.native');
const { takesTurns } = require('../../common/threads/atomics.native');
const { CookieJar } = require('../dom/cookie_jar.js');
const { createFormDataEvent } = require('../dom/forms.js');
const { implForWrapper } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');
const { createFetchServices } = require('../fetch/provide.js');
const { createBroadcastChannel } = require('../messaging/broadcast.js');
const { createPortClasses } = require('../messaging/ports.js');
const { installWindowMessaging } = require('../messaging/window_messages.js');
const { createAnimationClasses } = require('../rendering/animations.js');
const { installAnimationFrames, renderingScheduler } = require('../rendering/frames.js');
const { createObserverClasses } = require('../rendering/observers.js');
const { installScrolling } = require('../rendering/scrolling.js');
const { installIdleCallbacks } = require('../scheduling/idle.js');
const { createScheduler } = require('../scheduling/prioritized.js');
const { createTaskSignalClasses } = require('../scheduling/task_signal.js');
const { installTimers } = require('../scheduling/timers.js');
const { installConsole } = require('./console.js');
const { printError } = require('./output.js');
const { Realm, page } = require('./realm.js');
require('../dom/elements.js');
require('../loading/fonts.js');
require('../loading/images.js');
require('../loading/preload.js');
require('./performance.js');
require('./rejections.js');

const jsdomWindows = internal('browser/Window');
const { createWindow } = jsdomWindows;

const USER_AGENT = 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 gyre';
const STORAGE_QUOTA = 5 * 2 ** 20;

/** @type {[create: (realm: Realm) => any, names: string[]][]} globals that are made on first use */
const LAZY_GLOBALS = [
  [createAnimationClasses, ['Animation']],
  [createBroadcastChannel, ['BroadcastChannel']],
  [createFormDataEvent, ['FormDataEvent']],
  [createObserverClasses, ['IntersectionObserver', 'ResizeObserver']],
  [createPortClasses, ['MessageChannel', 'MessagePort']],
  [createScheduler, ['Scheduler', 'scheduler']],
  [createTaskSignalClasses, ['TaskController', 'TaskPriorityChangeEvent', 'TaskSignal']],
  [(realm) => require('../workers/worker.js').createWorkerClass(realm), ['Worker']],
  [(realm) => realm.load('host/browser/fetch/fetch'), ['Request', 'Response', 'fetch']],
  [(realm) => realm.load('host/browser/fetch/text_streams'), ['TextDecoderStream', 'TextEncoderStream']],
  [
    (realm) => realm.load('npm/web-streams-polyfill'),
    [
      'ByteLengthQueuingStrategy',
      'CountQueuingStrategy',
      'ReadableByteStreamController',
      'ReadableStream',
      'ReadableStreamBYOBReader',
      'ReadableStreamBYOBRequest',
      'ReadableStreamDefaultController',
      'ReadableStreamDefaultReader',
      'TransformStream',
      'TransformStreamDefaultController',
      'WritableStream',
      'WritableStreamDefaultController',
      'WritableStreamDefaultWriter',
    ],
  ],
];
const UNSUPPORTED = ['EventSource', 'SharedWorker', 'WebSocket'];

/**
 * Nobody is there to answer, so each gives what pressing OK would.
 * @param {Realm} realm
 */
function installDialogs({ window }) {
  Object.assign(window, {
    alert: (message = '') => printError(`alert: ${message}`),
    confirm(message = '') {
      printError(`confirm: ${message}`);
      return true;
    },
    prompt(message = '', answer = '') {
      printError(`prompt: ${message}`);
      return `${answer}`;
    },
  });
}

/** @param {Realm} realm */
function installLazyGlobals(realm) {
  for (const [create, names] of LAZY_GLOBALS) {
    defineLazily(realm.window, names, (name) => realm.part(create)[name]);
  }
  defineLazily(realm.window, UNSUPPORTED, (name) => {
    return function standIn() {
      throw realm.unsupported(name);
    };
  });
}

/** @param {any} window */
function adopt(window) {
  const services = {};
  const realm = new Realm(window, { 'host/browser/fetch/services': services });
  Object.assign(services, createFetchServices(realm));
  if (page.legacyAwait || page.isTraced) realm.rewriting = realm.load('host/common/rewriting');
  if (page.legacyAwait) realm.rewriting?.useLegacyAwait();
  if (page.isTraced) realm.rewriting?.useTracing();
  installAnimationFrames(realm);
  installConsole(realm);
  installDialogs(realm);
  installIdleCallbacks(realm);
  installLazyGlobals(realm);
  installScrolling(realm);
  installTimers(realm);
  installWindowMessaging(realm);
  // A script cannot close a window that no script opened.
  Object.assign(window, { close() {}, focus() {}, blur() {}, closed: false, isSecureContext: true, opener: null });
  for (const method of ['compile', 'instantiate']) {
    (window.WebAssembly ?? {})[`${method}Streaming`] = (
      /** @type {unknown} */ source,
      /** @type {unknown[]} */ ...rest
    ) => realm.load('host/browser/fetch/wasm_streaming').withResponse(method, source, rest);
  }
  // DEVIATION(gyre): every page has shared memory, as if its server sent the headers that isolate it.
  window.crossOriginIsolated = true;
  if (takesTurns()) {
    /** @type {typeof import('../../common/threads/atomics.js')} */
    const atomics = realm.load('host/common/threads/atomics');
    atomics.replaceBlockingAtomics();
    atomics.replaceOtherAtomics();
  }
  for (const key of Object.keys(window)) {
    if (key.startsWith('_')) Object.defineProperty(window, key, { enumerable: false });
  }
  return realm;
}

// jsdom calls this for each frame.
jsdomWindows.createWindow = (/** @type {object} */ options) => adopt(createWindow(options)).window;

/**
 * @param {'jsdomError'} _event
 * @param {{ type: string, message: string }} notice
 */
function printNotice(_event, { type, message }) {
  // The network layer has already named it.
  if (type !== 'resource-loading') printError(`gyre: ${message}`);
}

/**
 * @param {string} url
 * @param {string} encoding
 */
function createTopWindow(url, encoding, isWorker = false) {
  const settings = {
    isWorker,
    runScripts: 'dangerously',
    loadSubresources: true,
    pretendToBeVisual: true,
    storageQuota: STORAGE_QUOTA,
    userAgent: USER_AGENT,
    cookieJar: new CookieJar(),
    virtualConsole: { emit: printNotice },
  };
  const window = createWindow({ settings, documentOptions: { url, encoding, parsingMode: 'html' } });
  window._renderingScheduler = renderingScheduler;
  // So that --at and --for mean the times that the page reads.
  implForWrapper(window.performance)._nowAtTimeOrigin = 0;
  page.top = adopt(window);
  page.top.top = page.top;
  if (page.tops.push(page.top) > 1) return window;
  // What jsdom throws, and its methods, then pass the page's `instanceof`. Doing this to Array would slow all arrays.
  for (const { name, prototype } of [Function, RangeError, SyntaxError, TypeError]) {
    Object.setPrototypeOf(prototype, window[name].prototype);
    Reflect.deleteProperty(prototype, 'constructor');
  }
  return window;
}

module.exports = { createTopWindow };
