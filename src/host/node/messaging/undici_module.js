'use strict';

// What Node's library and globals take from undici. A message alone must not load it.

const { lazyExports } = require('../net/lazy_exports.js');
const { MessageEvent, createFastMessageEvent } = require('./message_event.js');

const NAMES = [
  'CloseEvent',
  'EnvHttpProxyAgent',
  'ErrorEvent',
  'EventSource',
  'FormData',
  'Headers',
  'Request',
  'Response',
  'WebSocket',
  'fetch',
  'getGlobalDispatcher',
  'setGlobalDispatcher',
];

/** @param {() => any} loadOriginal */
exports.createModule = (loadOriginal) =>
  lazyExports({ MessageEvent, createFastMessageEvent }, NAMES, () => {
    const undici = loadOriginal();
    // The events of a WebSocket are then instances of the global class too.
    Object.setPrototypeOf(undici.MessageEvent.prototype, MessageEvent.prototype);
    return undici;
  });
