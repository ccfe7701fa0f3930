'use strict';

// window.postMessage and structuredClone.

const { callWithCaller } = require('../../../engine/realms.native');
const { domException } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');
const { TaskKind, queueTask } = require('../scheduling/tasks.js');
const { realmOf } = require('../window/realm.js');
const { cloneInto } = require('./clone.js');
const { fireMessage } = require('./message_event.js');

const { parseURL, serializeURLOrigin } = internal('whatwg-url');

/** @param {import('../window/realm.js').Realm} realm */
function installWindowMessaging(realm) {
  const { window } = realm;

  /**
   * @param {any} source
   * @param {string} target
   */
  function isAddressed(source, target) {
    if (target === '*') return true;
    if (target === '/') return source._origin === window._origin;
    const url = parseURL(target);
    if (url === null) throw domException(source, 'SyntaxError', `Invalid target origin '${target}' in 'postMessage'.`);
    return serializeURLOrigin(url) === window._origin;
  }

  /**
   * https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
   * @param {any} caller
   * @param {unknown} value
   * @param {any} originOrOptions
   * @param {unknown} transferList
   */
  function postMessage(caller, value, originOrOptions, transferList) {
    // A callback such as setTimeout(postMessage) is called by the glue.
    const source = realmOf(caller).window === caller ? caller : window;
    const hasOptions = originOrOptions === undefined || typeof originOrOptions === 'object';
    const isForWindow = isAddressed(source, `${hasOptions ? (originOrOptions?.targetOrigin ?? '/') : originOrOptions}`);
    const message = cloneInto(realm, value, hasOptions ? originOrOptions?.transfer : transferList);
    if (!isForWindow) return;
    queueTask(TaskKind.message, () => {
      if (!realm.isDestroyed) fireMessage(window, { ...message, origin: source._origin, source });
    });
  }

  window.postMessage = callWithCaller.bind(undefined, postMessage);
  window.structuredClone = (/** @type {unknown} */ value, /** @type {any} */ options) =>
    cloneInto(realm, value, options?.transfer).data;
}

module.exports = { installWindowMessaging };
