'use strict';

// The structured clone, from one thread to another.

const native = require('./post_office.native');
const { isPlain } = require('../plain_copy.js');
const { buffersToTransfer, describeObjects } = require('../structured_clone.js');
const { DOES_NOT_FIT, readPlain, writePlain } = require('./plain_wire.js');

/** @typedef {import('../structured_clone.js').CloneHost} CloneHost */

/** @type {typeof native.unpack} */
const take = (link, revive) => (native.takePlain(link) ? readPlain() : native.unpack(link, revive));

/**
 * Packs and unpacks the parcels of one realm.
 * @param {CloneHost} host
 */
function createPacker(host) {
  const { brand, refuse } = host;
  /** @type {object[] | undefined} what the last parcel to be revived had in its transfer list */
  let moved;

  /**
   * @param {any[]} objects
   * @param {any[]} transferList
   */
  function describe(objects, transferList = []) {
    const { descriptions, movedCount, places } = describeObjects(host, objects, transferList);
    if (descriptions.length === 0) return [];
    /** @type {number[]} */
    const links = [];
    const plain = descriptions.map(({ kind, data, endpoint }) =>
      endpoint === undefined ? [kind, data] : [kind, undefined, links.push(endpoint.leaveThread(repack)) - 1],
    );
    const nested = descriptions.flatMap(({ transferList = [] }) => transferList);
    return [serialize([plain, movedCount, places], nested), ...links];
  }

  /** @type {typeof serialize} */
  function pack(value, transferList) {
    const size = transferList.length === 0 && isPlain(value, brand) ? writePlain(value) : DOES_NOT_FIT;
    return size === DOES_NOT_FIT ? serialize(value, transferList) : native.packPlain(size);
  }

  /**
   * If this throws, nothing has been transferred.
   * @param {unknown} value
   * @param {any[]} transferList
   * @returns {number}
   */
  function serialize(value, transferList) {
    if (transferList.length === 0) return native.pack(value, undefined, brand, refuse, describe);
    const buffers = buffersToTransfer(host, transferList);
    return native.pack(value, buffers, brand, refuse, (objects) => describe(objects, transferList));
  }

  /** @param {import('../channel.js').Message} message */
  const repack = (message) => pack(message.data, message.moved ?? []);

  /** @type {native.Revive} */
  function revive([plain, movedCount, places], links) {
    const objects = plain.map((/** @type {[string, unknown, number?]} */ [kind, data, link]) =>
      link === undefined ? host.revive(kind, data) : host.revivePort(links[link]),
    );
    moved = objects.slice(0, movedCount);
    return places.map((/** @type {number} */ place) => objects[place]);
  }

  return {
    pack,

    /** @param {number} link */
    unpack(link) {
      moved = undefined;
      return take(link, revive);
    },

    /** The host's objects in the transfer list of what has just been unpacked. Call it once. */
    takeMoved() {
      const objects = moved;
      moved = undefined;
      return objects;
    },
  };
}

/**
 * For the first parcel that a worker gets, which holds none of the host's objects.
 * @param {number} link that nobody listens to yet
 */
function receiveSettings(link) {
  native.collectAtOnce(link);
  return take(link, () => []);
}

exports.receiveSettings = receiveSettings;
exports.createPacker = createPacker;
