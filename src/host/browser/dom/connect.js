'use strict';

// Gives jsdom its calls into gyre.

const { createGlobal, enqueueMicrotask } = require('../../../engine/realms.native');
const { isProxy } = require('../../../engine/values.native');
const { host } = require('./jsdom.js');
const { offerAutofocus } = require('./autofocus.js');
const { CookieJar } = require('./cookie_jar.js');
const { namedField, submitForm } = require('./forms.js');
const { installInterfaces } = require('./interfaces.js');
const { ParserStream } = require('./parser_stream.js');
const { commitEdit } = require('../input/keyboard.js');
const { mayLeave, navigateFrame } = require('../loading/frame_navigation.js');
const { compileHandler } = require('../loading/handler_attributes.js');
const { ScriptElement } = require('../loading/script_element.js');
const { brand, cloneInto } = require('../messaging/clone.js');
const { fetchWhole } = require('../network/subresources.js');
const { XMLHttpRequest } = require('../network/xhr.js');
const { readClock } = require('../scheduling/page_scheduler.native');
const { TaskKind, inScript, queueTask } = require('../scheduling/tasks.js');
const { invoke, reportError } = require('../window/errors.js');
const { noteMilestone } = require('../window/navigation_timing.js');
const { realmOf, realmThatMade } = require('../window/realm.js');

/** @type {object | undefined} by the next window */
let globalToReuse;

/**
 * The window that has the listener's errors and its `event`.
 * @param {{ objectReference: object, window?: object, handler?: () => any }} listener
 * @param {object} targetsWindow
 */
function windowOfListener(listener, targetsWindow) {
  // An `on...` property can change under its listener, and an attribute is compiled only when it is needed.
  const callback = listener.handler ? listener.handler() : listener;
  if (!callback?.objectReference || isProxy(callback.objectReference)) return targetsWindow;
  callback.window ??= realmThatMade(callback.objectReference).window;
  return callback.window;
}

Object.assign(host, {
  CookieJar,
  ParserStream,
  ScriptElement,
  XMLHttpRequest,
  brand,
  clone: (/** @type {object} */ window, /** @type {unknown} */ value) => cloneInto(realmOf(window), value).data,
  commitEdit,
  compileHandler,
  createGlobal() {
    const former = globalToReuse;
    globalToReuse = undefined;
    return createGlobal(former);
  },
  /** @param {object} global */
  reuseGlobal(global) {
    globalToReuse = global;
  },
  /** @type {(callback: object, items: unknown[], convert: (item: unknown) => unknown) => unknown[]} */
  mapForPage: (callback, items, convert) => realmThatMade(callback).Array.from(items, convert),
  fetchWhole,
  installInterfaces,
  invoke,
  mayLeave,
  namedField,
  navigateFrame,
  noteMilestone,
  now: readClock,
  offerAutofocus,
  queueMicrotask: enqueueMicrotask,
  report: reportError,
  submitForm,
  timeIn: (/** @type {object} */ window) => readClock() - realmOf(window).timeOrigin,
  /** @type {(window: object, steps: () => void, delay: number) => unknown} */
  queueTaskIn(window, steps, delay) {
    const realm = realmOf(window);
    return queueTask(TaskKind.document, () => realm.isDestroyed || steps(), delay);
  },
  windowOfListener,
  /** @param {() => void} steps */
  queueTask: (steps, delay = 0) => queueTask(TaskKind.document, steps, delay),
  apply: (/** @type {Function} */ callback, /** @type {unknown} */ receiver, /** @type {unknown[]} */ args) =>
    inScript(() => Reflect.apply(callback, receiver, args)),
  construct: (/** @type {Function} */ callback, /** @type {unknown[]} */ args) =>
    inScript(() => Reflect.construct(callback, args)),
});
