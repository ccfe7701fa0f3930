'use strict';

const { clone } = require('../../engine/structured_clone.native');
const { isArrayBuffer } = require('../../engine/values.native');
const { NOT_PLAIN, copyPlain } = require('./plain_copy.js');

/**
 * What a host adds to the values that V8 can clone.
 * @typedef {object} CloneHost
 * @property {symbol} brand the private symbol that marks its objects
 * @property {(message: string) => never} refuse throws a DataCloneError
 * @property {(object: any) => void} checkTransfer throws unless the object, a buffer too, can be transferred now
 * @property {(object: any) => object} transfer
 * @property {(object: any) => object} copy throws if the object cannot be copied
 */

/**
 * Source: HTML, StructuredSerializeWithTransfer. If this throws, nothing has been transferred.
 * @param {CloneHost} host
 * @param {unknown} value
 * @param {any[]} transferList
 * @param {object[]} [received] is given the new form of each host object in `transferList`
 */
function structuredClone(host, value, transferList, received) {
  if (transferList.length === 0) {
    const copy = copyPlain(value, host.brand);
    if (copy !== NOT_PLAIN) return copy;
  }
  const listed = new Set();
  for (const object of transferList) {
    host.checkTransfer(object);
    if (listed.has(object)) host.refuse(`Transfer list contains duplicate ${object.constructor.name}`);
    listed.add(object);
  }
  return clone(value, transferList.filter(isArrayBuffer), host.brand, host.refuse, (objects) => {
    const replacements = new Map(
      objects.filter((object) => !listed.has(object)).map((object) => [object, host.copy(object)]),
    );
    const moving = transferList.filter((object) => !isArrayBuffer(object));
    // A getter may have closed a port since the first check.
    for (const object of moving) host.checkTransfer(object);
    for (const object of moving) {
      const moved = host.transfer(object);
      replacements.set(object, moved);
      received?.push(moved);
    }
    return objects.map((object) => /** @type {object} */ (replacements.get(object)));
  });
}

module.exports = { structuredClone };
