'use strict';

// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts

const { defineEventHandler, domException, tagged } = require('../dom/idl.js');
const { interfaceOf } = require('../dom/interfaces.js');
const { TaskKind, expectTask } = require('../scheduling/tasks.js');
const { page } = require('../window/realm.js');
const { cloneInto } = require('./clone.js');
const { fireMessage } = require('./message_event.js');
const { joinThreads, leaveThreads, tellOtherThreads } = require('./thread_broadcasts.js');

/** @typedef {import('../window/realm.js').Realm} Realm */

// Milliseconds for the trip through Chromium's browser process.
const LATENCY = 0.5;

/** @type {Map<string, Map<object, Realm>>} the open channels of each origin and name, oldest first */
const audiences = new Map();
/** @type {{ home: Realm, deliver: () => void, next?: any } | undefined} */
let oldest;
let newest = oldest;
/** @type {((sender: Realm, key: string, data: unknown) => void) | undefined} */
let tellOtherTabs;

/**
 * Whichever task arrives first takes the oldest delivery, so that messages keep their order under any delay.
 * @param {Realm} home
 * @param {() => void} deliver
 */
function deliverLater(home, deliver) {
  const delivery = { home, deliver };
  if (oldest && newest) newest.next = delivery;
  oldest ??= delivery;
  newest = delivery;
  expectTask(TaskKind.message, LATENCY, () => {
    const due = oldest;
    oldest = due?.next;
    if (!due || due.home.isDestroyed) return;
    page.top = due.home.top;
    due.deliver();
  });
}

/**
 * @param {string} key
 * @param {unknown} data
 * @param {(channel: object, home: Realm) => boolean} isAddressed
 */
function broadcast(key, data, isAddressed) {
  const audience = audiences.get(key);
  for (const [channel, home] of audience ?? []) {
    if (!isAddressed(channel, home)) continue;
    deliverLater(home, () => {
      if (audience?.has(channel)) fireMessage(channel, { ...cloneInto(home, data), origin: home.window._origin });
    });
  }
}

/** @type {(top: Realm, key: string) => (data: unknown) => void} */
const fromOtherThread = (top, key) => (data) => broadcast(key, data, (_, home) => home.top === top);

/** @param {typeof tellOtherTabs} listener */
function onBroadcast(listener) {
  tellOtherTabs = listener;
}

/** @param {Realm} realm */
function createBroadcastChannel(realm) {
  const origin = realm.window._origin;

  class BroadcastChannel extends interfaceOf(realm.window, 'EventTarget') {
    #name;
    #key;

    /** @param {unknown[]} args */
    constructor(...args) {
      super();
      this.#name = `${realm.requireArgument(args, 'BroadcastChannel')}`;
      this.#key = `${origin} ${this.#name}`;
      audiences.set(this.#key, (audiences.get(this.#key) ?? new Map()).set(this, realm));
      joinThreads(realm.top, this.#key, fromOtherThread(realm.top, this.#key));
    }

    get name() {
      return this.#name;
    }

    /** @param {unknown[]} args */
    postMessage(...args) {
      const value = realm.requireArgument(args, 'postMessage');
      if (realm.isDestroyed || realm.isClosing) return;
      const audience = audiences.get(this.#key);
      if (!audience?.has(this)) throw domException(realm.window, 'InvalidStateError', 'Channel is closed');
      const { data } = cloneInto(realm, value);
      broadcast(this.#key, data, (channel, home) => channel !== this && home.top === realm.top);
      tellOtherThreads(realm.top, this.#key, data);
      tellOtherTabs?.(realm, this.#key, data);
    }

    close() {
      const audience = audiences.get(this.#key);
      if (!audience?.delete(this)) return;
      if (audience.size === 0) audiences.delete(this.#key);
      leaveThreads(realm.top, this.#key);
    }
  }
  defineEventHandler(BroadcastChannel.prototype, 'message');
  defineEventHandler(BroadcastChannel.prototype, 'messageerror');

  return tagged({ BroadcastChannel });
}

module.exports = { broadcast, createBroadcastChannel, deliverLater, onBroadcast };
