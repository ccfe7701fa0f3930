'use strict';

const { clone } = require('../../engine/structured_clone.native');
const { isArrayBuffer } = require('../../engine/values.native');
const { NOT_PLAIN, copyPlain } = require('./plain_copy.js');

/**
 * What it takes to make one of a host's objects again, in any thread.
 * @typedef {object} Description
 * @property {string} kind
 * @property {unknown} [data] which is cloned in turn
 * @property {any[]} [transferList] for that
 * @property {import('./channel.js').Endpoint} [endpoint] all that a port has
 */

/**
 * What a host adds to the values that V8 can clone.
 * @typedef {object} CloneHost
 * @property {symbol} brand the private symbol that marks its objects
 * @property {(message: string) => never} refuse throws a DataCloneError
 * @property {(object: any) => void} checkTransfer throws unless the object, a buffer too, can be transferred now
 * @property {(object: any) => Description} transfer
 * @property {(object: any) => Description} copy throws if the object cannot be copied
 * @property {(kind: string, data: any) => object} revive
 * @property {(end: import('./channel.js').Endpoint | number) => object} revivePort from an endpoint or a link
 * @property {(object: any) => boolean} [isSharedInThread] whether it is its own clone within a thread
 */

/**
 * @param {CloneHost} host
 * @param {any[]} transferList
 * @returns {ArrayBuffer[]}
 */
function buffersToTransfer(host, transferList) {
  const listed = new Set();
  for (const object of transferList) {
    host.checkTransfer(object);
    if (listed.has(object)) host.refuse(`Transfer list contains duplicate ${object.constructor.name}`);
    listed.add(object);
  }
  return transferList.filter(isArrayBuffer);
}

/**
 * Takes what is to be transferred from its owners, once nothing can fail. Those descriptions come first.
 * @param {CloneHost} host
 * @param {any[]} objects the host's objects in a value. `places` says which description is whose.
 * @param {any[]} transferList
 */
function describeObjects(host, objects, transferList) {
  const moving = transferList.filter((object) => !isArrayBuffer(object));
  const placeOf = new Map(moving.map((object, place) => [object, place]));
  const copied = objects.filter((object) => !placeOf.has(object));
  const copies = copied.map((object) => host.copy(object));
  // A getter may have closed a port since the first check.
  for (const object of moving) host.checkTransfer(object);
  for (const object of copied) placeOf.set(object, placeOf.size);
  return {
    descriptions: [...moving.map((object) => host.transfer(object)), ...copies],
    movedCount: moving.length,
    places: objects.map((object) => /** @type {number} */ (placeOf.get(object))),
  };
}

/**
 * Source: HTML, StructuredSerializeWithTransfer. If this throws, nothing has been transferred.
 * @param {CloneHost} host
 * @param {unknown} value
 * @param {any[]} transferList
 * @param {object[]} [moved] is given the new form of each host object in `transferList`
 * @returns {unknown}
 */
function structuredClone(host, value, transferList, moved) {
  if (transferList.length === 0) {
    const copy = copyPlain(value, host.brand);
    if (copy !== NOT_PLAIN) return copy;
  }
  return clone(value, buffersToTransfer(host, transferList), host.brand, host.refuse, (all) => {
    const objects = all.filter((object) => !host.isSharedInThread?.(object));
    const { descriptions, movedCount, places } = describeObjects(host, objects, transferList);
    const revived = descriptions.map(({ kind, data, transferList = [], endpoint }) =>
      endpoint ? host.revivePort(endpoint) : host.revive(kind, structuredClone(host, data, transferList)),
    );
    for (const object of revived.slice(0, movedCount)) moved?.push(object);
    places.reverse();
    return all.map((object) =>
      host.isSharedInThread?.(object) ? object : revived[/** @type {number} */ (places.pop())],
    );
  });
}

module.exports = { buffersToTransfer, describeObjects, structuredClone };
