'use strict';

// localStorage across the tabs of a site. Source: Chromium, cached_storage_area.cc.
// A process changes its own copy at once. The browser process then puts all changes in one order, and the copies agree
// once each has heard of all.

const { fireAnEvent, implForWrapper } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');
const { deliverLater } = require('../messaging/broadcast.js');
const { page, realmOf } = require('../window/realm.js');
const { relay } = require('./renderer.native');

const StorageEvent = internal('idl/StorageEvent');
const storagePrototype = internal('living/webstorage/Storage-impl').implementation.prototype;

/**
 * A null key clears the storage, and a null value removes the key.
 * @typedef {{ tab: number, key: string | null, newValue: string | null, url: string }} Change
 */

/** @type {Map<string, string>} what this process's tabs read and write */
const items = new Map();
/** @type {Map<string, string>} the result of the changes that have come back in order */
const agreed = new Map();
/** @type {Map<string | null, number>} how many of this process's changes to each key have yet to come back */
const pending = new Map();

/** @param {import('../window/realm.js').Realm} top that has run no script */
function shareStorage({ window }) {
  window._currentOriginData.localStorageArea = items;
  implForWrapper(window._localStorage)._items = items;
}

// jsdom calls this after each change, and tells the other frames of the tab.
const { _broadcast: tellFrames } = storagePrototype;
/** @type {(this: any, key: string | null, oldValue: string | null, newValue: string | null) => void} */
storagePrototype._broadcast = function (key, oldValue, newValue) {
  tellFrames.call(this, key, oldValue, newValue);
  if (this._items !== items) return;
  pending.set(key, (pending.get(key) ?? 0) + 1);
  const window = this._associatedWindow;
  /** @type {Change} */
  const storage = { tab: realmOf(window).top.tab.id, key, newValue, url: window._document.URL };
  relay([JSON.stringify({ storage })]);
};

/**
 * @param {Map<string, string>} area
 * @param {Change} change
 * @param {(key: string) => boolean} isSpared
 */
function apply(area, { key, newValue }, isSpared) {
  for (const changed of key === null ? area.keys() : [key]) {
    if (isSpared(changed)) continue;
    if (newValue === null) area.delete(changed);
    else area.set(changed, newValue);
  }
}

/** @param {Change} change */
function receiveChange(change) {
  const { tab, key, newValue, url } = change;
  const oldValue = key === null ? null : (agreed.get(key) ?? null);
  const hasEffect = key === null ? agreed.size > 0 : oldValue !== newValue;
  apply(agreed, change, () => false);

  if (page.tops.some((top) => top.tab.id === tab)) {
    const left = /** @type {number} */ (pending.get(key)) - 1;
    if (left > 0) pending.set(key, left);
    else pending.delete(key);
  } else {
    // What is pending here comes later in the order, and so prevails.
    apply(items, change, (changed) => pending.has(changed) || pending.has(null));
    // See tools/jsdom_edits.js.
    Object.assign(items, { lengthAtMost: Infinity });
  }

  for (const top of page.tops) {
    if (!hasEffect || top.tab.id === tab) continue;
    for (const window of top.window._currentOriginData.windowsInSameOrigin) {
      const init = { key, oldValue, newValue, url, storageArea: window._localStorage };
      deliverLater(realmOf(window), () => fireAnEvent('storage', window, StorageEvent, init));
    }
  }
}

module.exports = { receiveChange, shareStorage };
