'use strict';

// What a Worker and its global scope tell each other. One link carries it all, so it keeps its order.

const { listen } = require('../../common/threads/post_office.native');
const { packerOf, transferListOf, unpackInto } = require('../messaging/clone.js');
const { fireMessage } = require('../messaging/message_event.js');
const { serveParcels } = require('../messaging/parcel_task.js');

/** @typedef {import('../window/realm.js').Realm} Realm */

/**
 * The first letter, which has no subject.
 * @typedef {object} Settings
 * @property {string} url
 * @property {string} name
 * @property {boolean} isModule
 * @property {string} [source] of a blob: URL, which may be revoked before the worker starts
 * @property {Realm['tab']} tab
 */

const Subject = Object.freeze({
  message: 0,
  /** An error that the worker has not handled. */
  error: 1,
  /** Its script cannot be fetched. */
  loadFailure: 2,
  /** It has printed an uncaught error by itself. */
  printedError: 3,
  /** Its script has run. */
  evaluated: 4,
});

/**
 * @param {Realm} realm
 * @param {number} subject
 * @param {unknown} [content]
 * @param {unknown} [transfer]
 */
const packLetter = (realm, subject, content, transfer) =>
  packerOf(realm).pack([subject, content], transferListOf(transfer));

/**
 * Returns the task.
 * @param {Realm} realm
 * @param {number} link
 * @param {() => object | undefined} target where message events are fired, unless they are to be dropped
 * @param {{ other?: (subject: number, content: any) => void, hungUp?: () => void }} [handlers]
 */
function receiveLetters(realm, link, target, { other, hungUp } = {}) {
  const task = serveParcels(
    link,
    () => {
      const { data, moved } = unpackInto(realm, link) ?? {};
      const [subject = Subject.message, content] = /** @type {[number?, unknown?]} */ (data ?? []);
      const listener = target();
      if (subject !== Subject.message) other?.(subject, content);
      else if (listener) fireMessage(listener, moved && { data: content, ports: moved });
    },
    hungUp,
  );
  listen(link, task);
  return task;
}

module.exports = { Subject, packLetter, receiveLetters };
