'use strict';

// node:timers

const { clearImmediate, setImmediate } = require('./immediates.js');
const { clearInterval, clearTimeout, setInterval, setTimeout } = require('./timeouts.js');
const { promisify } = require('internal/util');

for (const callbackForm of [setTimeout, setImmediate]) {
  Object.defineProperty(callbackForm, promisify.custom, {
    enumerable: true,
    get: () => require('timers/promises')[callbackForm.name],
  });
}

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
  get promises() {
    return require('timers/promises');
  },
};
