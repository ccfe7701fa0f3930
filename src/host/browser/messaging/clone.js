'use strict';

// The structured clone, for a page's objects.

const { isArrayBuffer, isProxy, privateSymbol } = require('../../../engine/values.native');
const { Endpoint } = require('../../common/channel.js');
const { domException, implForWrapper } = require('../dom/idl.js');
const { interfaceOf } = require('../dom/interfaces.js');
const { internal } = require('../dom/jsdom.js');

/** @typedef {import('../window/realm.js').Realm} Realm */

const Blob = internal('idl/Blob');
const DOMException = internal('idl/DOMException');
const File = internal('idl/File');

const BRAND = privateSymbol('gyre:platform_object');

/** @type {WeakMap<object, { canTransfer(): boolean, detach(): Endpoint | undefined }>} */
const transferables = new WeakMap();

/**
 * Marks an object that must not be copied as if it were plain. V8 refuses a proxy by itself.
 * @param {any} object
 */
function brand(object) {
  if (!isProxy(object)) object[BRAND] = true;
  return object;
}

/**
 * @param {Realm} realm
 * @returns {import('../../common/structured_clone.js').CloneHost}
 */
function createCloneHost(realm) {
  const { window } = realm;
  /** @type {(message: string) => never} */
  const refuse = (message) => {
    throw domException(window, 'DataCloneError', realm.rewriting?.restoreMessage(message) ?? message);
  };
  return {
    brand: BRAND,
    refuse,
    checkTransfer(object) {
      const isTransferable = isArrayBuffer(object) ? !object.detached : transferables.get(object)?.canTransfer();
      if (!isTransferable) refuse('A value in the transfer list is detached, or not of a transferable type.');
    },
    transfer: (object) => ({ kind: 'MessagePort', endpoint: transferables.get(object)?.detach() }),
    copy(object) {
      const { name, message, type, lastModified, _bytes } = implForWrapper(object) ?? {};
      if (File.is(object)) return { kind: 'File', data: [[_bytes], name, { type, lastModified }] };
      if (Blob.is(object)) return { kind: 'Blob', data: [[_bytes], { type }] };
      if (DOMException.is(object)) return { kind: 'DOMException', data: [message, name] };
      return refuse(`${object[Symbol.toStringTag]} object could not be cloned.`);
    },
    revive: (kind, data) => new (interfaceOf(window, kind))(...data),
    revivePort: (end) => realm.part(require('./ports.js').createPortClasses).openPort(Endpoint.from(end)),
  };
}

/**
 * @param {any} transfer a list, or options with one
 * @returns {any[]}
 */
function transferListOf(transfer) {
  if (transfer !== undefined && transfer !== null && Object(transfer) !== transfer) {
    throw new TypeError('The second argument is neither a transfer list nor options.');
  }
  return [...((transfer?.[Symbol.iterator] ? transfer : transfer?.transfer) ?? [])];
}

/** @param {Realm} realm */
function createRealmPacker(realm) {
  /** @type {typeof import('../../common/threads/parcels.js')} */
  const { createPacker } = realm.load('host/common/threads/parcels');
  return createPacker(realm.part(createCloneHost));
}

/** @param {Realm} realm */
const packerOf = (realm) => realm.part(createRealmPacker);

/**
 * Gives nothing if the value cannot be rebuilt, as when it is too deep for this thread's stack.
 * @param {Realm} realm
 * @param {number} link
 */
function unpackInto(realm, link) {
  try {
    return { data: packerOf(realm).unpack(link), moved: packerOf(realm).takeMoved() ?? new realm.Array() };
  } catch {
    return undefined;
  }
}

/**
 * @param {Realm} realm where the copy is made
 * @param {unknown} value
 * @param {any} [transfer] a list, or options with one
 * @returns {{ data: unknown, ports: object[] }}
 */
function cloneInto(realm, value, transfer) {
  /** @type {object[]} */
  const ports = new realm.Array();
  /** @type {typeof import('../../common/structured_clone.js')} */
  const { structuredClone } = realm.load('host/common/structured_clone');
  return { data: structuredClone(realm.part(createCloneHost), value, transferListOf(transfer), ports), ports };
}

module.exports = { brand, cloneInto, createCloneHost, packerOf, transferListOf, transferables, unpackInto };
