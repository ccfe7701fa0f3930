'use strict';

// BroadcastChannel across the tabs of a site.

const { broadcast, onBroadcast } = require('../messaging/broadcast.js');
const { createCloneHost } = require('../messaging/clone.js');
const { tellOtherThreads } = require('../messaging/thread_broadcasts.js');
const { page } = require('../window/realm.js');
const { readValue, relay, writeValue } = require('./renderer.native');

/** @typedef {import('../../common/structured_clone.js').CloneHost} CloneHost */

/**
 * The value's bytes, and then those of what describes its blobs and the like. None if it cannot leave the process.
 * @param {CloneHost} host
 * @param {unknown} value
 * @returns {Uint8Array[]}
 */
function toParts(host, value) {
  const written = writeValue(value, host.brand, host.refuse);
  if (!written) return [];
  const [bytes, objects] = written;
  return [new Uint8Array(bytes), ...(objects.length > 0 ? toParts(host, objects.map(host.copy)) : [])];
}

/**
 * @param {CloneHost} host
 * @param {ArrayBuffer[]} parts
 */
function fromParts(host, parts) {
  const [bytes, described] = parts.map((part) => new Uint8Array(part));
  const descriptions = /** @type {{ kind: string, data: unknown }[]} */ (described ? readValue(described, []) : []);
  const objects = descriptions.map(({ kind, data }) => host.revive(kind, data));
  return readValue(bytes, objects);
}

function shareBroadcasts() {
  onBroadcast((sender, key, data) => {
    const heading = JSON.stringify({ broadcast: { tab: sender.top.tab.id, key } });
    relay([heading, ...toParts(sender.part(createCloneHost), data)]);
  });
}

/**
 * @param {{ tab: number, key: string }} heading
 * @param {ArrayBuffer[]} parts
 */
function receiveBroadcast({ tab, key }, parts) {
  const others = page.tops.filter((top) => top.tab.id !== tab);
  if (others.length === 0) return;
  // DEVIATION(chromium): what cannot leave its process arrives as null, and not as `messageerror`.
  const data = parts.length > 0 ? fromParts(others[0].part(createCloneHost), parts) : null;
  broadcast(key, data, (_, home) => home.top.tab.id !== tab);
  for (const top of others) tellOtherThreads(top, key, data);
}

module.exports = { receiveBroadcast, shareBroadcasts };
