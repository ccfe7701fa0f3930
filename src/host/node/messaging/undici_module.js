'use strict';

// What Node's library and globals take from undici.

const { unsupported } = require('../realm/unsupported.js');

const NAMES = [
  'fetch',
  'FormData',
  'Headers',
  'Request',
  'Response',
  'CloseEvent',
  'ErrorEvent',
  'EventSource',
  'WebSocket',
];

module.exports = {
  ...Object.fromEntries(NAMES.map((name) => [name, unsupported(name)])),
  ...require('./message_event.js'),
};
