'use strict';

// BroadcastChannel across the tabs of a site.

const wire = require('../../../engine/serializer.native');
const { broadcast, onBroadcast } = require('../messaging/broadcast.js');
const { tellOtherThreads } = require('../messaging/thread_broadcasts.js');
const { page } = require('../window/realm.js');
const { domException } = require('../dom/idl.js');
const { relay } = require('./renderer.native');

function shareBroadcasts() {
  onBroadcast(({ top, window }, key, data) => {
    const writer = wire.createWriter();
    wire.writeHeader(writer);
    const _getDataCloneError = (/** @type {string} */ message) => domException(window, 'DataCloneError', message);
    wire.writeValue(writer, { _getDataCloneError }, data);
    relay(JSON.stringify({ broadcast: { tab: top.tab.id, key } }), new Uint8Array(wire.release(writer)));
  });
}

/**
 * @param {{ tab: number, key: string }} heading
 * @param {Uint8Array} body
 */
function receiveBroadcast({ tab, key }, body) {
  const reader = wire.createReader(body);
  wire.readHeader(reader);
  const data = wire.readValue(reader, {});
  broadcast(key, data, (_, home) => home.top.tab.id !== tab);
  for (const top of page.tops) if (top.tab.id !== tab) tellOtherThreads(top, key, data);
}

module.exports = { receiveBroadcast, shareBroadcasts };
