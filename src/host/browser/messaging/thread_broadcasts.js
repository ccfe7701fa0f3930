'use strict';

// BroadcastChannel between a tab's own thread and its workers.

const { broadcast, closeLink, joinAudience, listen } = require('../../common/threads/post_office.native');
const { cancelTask } = require('../scheduling/tasks.js');
const { packerOf } = require('./clone.js');
const { serveParcels } = require('./parcel_task.js');

/** @typedef {import('../window/realm.js').Realm} Realm */

/** @type {Map<string, { link: number, task: number, channels: number }>} one for all of a thread's channels of a name */
const memberships = new Map();

/** @type {(top: Realm, key: string) => string} */
const audienceOf = (top, key) => `${top.tab.id} ${key}`;

/**
 * @param {Realm} top
 * @param {string} key
 * @param {(data: unknown) => void} receive
 */
function joinThreads(top, key, receive) {
  const audience = audienceOf(top, key);
  let membership = memberships.get(audience);
  if (membership === undefined) {
    const link = joinAudience(audience);
    membership = { link, task: serveParcels(link, () => receive(packerOf(top).unpack(link))), channels: 0 };
    listen(link, membership.task);
    memberships.set(audience, membership);
  }
  membership.channels++;
}

/**
 * @param {Realm} top
 * @param {string} key
 */
function leaveThreads(top, key) {
  const membership = memberships.get(audienceOf(top, key));
  if (membership === undefined || --membership.channels > 0) return;
  memberships.delete(audienceOf(top, key));
  closeLink(membership.link);
  cancelTask(membership.task);
}

/**
 * @param {Realm} top
 * @param {string} key
 * @param {unknown} data
 */
function tellOtherThreads(top, key, data) {
  const audience = audienceOf(top, key);
  broadcast(memberships.get(audience)?.link, audience, packerOf(top).pack(data, []));
}

module.exports = { joinThreads, leaveThreads, tellOtherThreads };
