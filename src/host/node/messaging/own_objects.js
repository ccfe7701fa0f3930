'use strict';

// Objects of gyre's own bindings that can be part of a message.

const { privateSymbol } = require('../../../engine/values.native');
const { privateSymbols, transferModes } = require('../realm/symbols.js');

/**
 * @typedef {object} Manner
 * @property {string} kind one of REVIVERS, unless `describe` throws
 * @property {(object: any) => unknown} describe gives what the reviver gets a clone of
 * @property {boolean} [isMoved] it is transferred, and never copied
 * @property {boolean} [isSharedInThread] within a thread it is its own clone
 */

const kManner = privateSymbol('manner of cloning');

/** @type {Record<string, ((data: any) => object) | undefined>} */
const REVIVERS = {
  BlobData: (parts) => require('../text/blob_binding.js').createBlob(parts),
  CryptoKey: (slots) => require('../crypto/keys.js').reviveCryptoKey(slots),
  FileHandle: (descriptor) => require('../fs/file_content.js').reviveFileHandle(descriptor),
  KeyObject: (bytes) => require('crypto').createSecretKey(bytes),
  SocketAddress: (parts) => Reflect.construct(require('../net/block_list_binding.js').SocketAddress, parts),
};

/**
 * @param {any} object
 * @param {Manner} manner
 */
function markOwn(object, manner) {
  const mode = manner.isMoved ? transferModes.kTransferable : transferModes.kCloneable;
  object[privateSymbols.transfer_mode_private_symbol] = mode;
  object[kManner] = manner;
}

/** @type {(object: any) => Manner | undefined} */
const mannerOf = (object) => object[kManner];

/** @type {(name: string) => Manner} for what Node's threads would share, and change together */
const sharedInThreadOnly = (name) => ({
  kind: name,
  describe: require('../realm/unsupported.js').unsupported(`Sending a ${name} to another thread`),
  isSharedInThread: true,
});

module.exports = { REVIVERS, mannerOf, markOwn, sharedInThreadOnly };
