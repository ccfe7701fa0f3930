'use strict';

// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts

const { defineEventHandler, domException, tagged } = require('../dom/idl.js');
const { interfaceOf } = require('../dom/interfaces.js');
const { TaskKind, expectTask } = require('../scheduling/tasks.js');
const { cloneInto } = require('./clone.js');
const { fireMessage } = require('./message_event.js');

/** @typedef {import('../window/realm.js').Realm} Realm */

// Milliseconds for the trip through Chromium's browser process.
const LATENCY = 0.5;

/** @type {Map<string, Map<object, Realm>>} the open channels of each origin and name, oldest first */
const audiences = new Map();
/** @type {{ deliver: () => void, next?: any } | undefined} */
let oldest;
let newest = oldest;

/**
 * Whichever task arrives first takes the oldest delivery, so that messages keep their order under any delay.
 * @param {() => void} deliver
 */
function send(deliver) {
  const delivery = { deliver };
  if (oldest && newest) newest.next = delivery;
  oldest ??= delivery;
  newest = delivery;
  expectTask(TaskKind.message, LATENCY, () => {
    const due = oldest;
    oldest = due?.next;
    due?.deliver();
  });
}

/** @param {Realm} realm */
function createBroadcastChannel(realm) {
  const origin = realm.window._origin;

  class BroadcastChannel extends interfaceOf(realm.window, 'EventTarget') {
    #name;
    #key;

    /** @param {unknown} name */
    constructor(name) {
      super();
      this.#name = `${name}`;
      this.#key = `${origin} ${this.#name}`;
      audiences.set(this.#key, (audiences.get(this.#key) ?? new Map()).set(this, realm));
    }

    get name() {
      return this.#name;
    }

    /** @param {unknown} value */
    postMessage(value) {
      const audience = audiences.get(this.#key);
      if (!audience?.has(this)) throw domException(realm.window, 'InvalidStateError', 'Channel is closed');
      const { data } = cloneInto(realm, value);
      for (const [channel, home] of audience) {
        if (channel === this) continue;
        send(() => {
          if (audience.has(channel) && !home.isDestroyed) fireMessage(channel, { ...cloneInto(home, data), origin });
        });
      }
    }

    close() {
      const audience = audiences.get(this.#key);
      if (audience?.delete(this) && audience.size === 0) audiences.delete(this.#key);
    }
  }
  defineEventHandler(BroadcastChannel.prototype, 'message');
  defineEventHandler(BroadcastChannel.prototype, 'messageerror');

  return tagged({ BroadcastChannel });
}

module.exports = { createBroadcastChannel };
