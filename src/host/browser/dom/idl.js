'use strict';

// The few jsdom internals that all of the glue needs. jsdom keeps each object as a wrapper, which the page sees, and an
// implementation behind it.

const { internal } = require('./jsdom.js');

const { implForWrapper, tryImplForWrapper, wrapperForImpl } = internal('idl/webidl2js-api');
const { fireAnEvent } = internal('living/helpers/events');
const { setEventHandler } = internal('living/helpers/create-event-accessor');
const { convert: convertHandler } = internal('idl/EventHandlerNonNull');
const DOMException = internal('idl/DOMException');

/**
 * @param {object} window
 * @param {string} name
 * @param {string} message
 */
const domException = (window, name, message) => DOMException.create(window, [message, name]);

/**
 * Copies methods and accessors as they are, where Object.assign would read the getters.
 * @param {object} target
 * @param {ThisType<any> & object} members
 */
function defineMembers(target, members) {
  Object.defineProperties(target, Object.getOwnPropertyDescriptors(members));
}

/**
 * Gives a subclass of EventTarget an attribute such as `onmessage`.
 * @param {object} prototype
 * @param {string} type
 * @param {(target: any) => void} [afterSet]
 */
function defineEventHandler(prototype, type, afterSet) {
  defineMembers(prototype, {
    get [`on${type}`]() {
      return implForWrapper(this)._eventHandlers?.[type]?.value.objectReference ?? null;
    },
    set [`on${type}`](/** @type {unknown} */ value) {
      const target = implForWrapper(this);
      target._getEventHandlerFor ??= (/** @type {string} */ name) => target._eventHandlers?.[name];
      setEventHandler(target, type, typeof value === 'function' ? convertHandler(target._globalObject, value) : null);
      afterSet?.(this);
    },
  });
}

/**
 * Dispatches an event of a class that jsdom does not know as if the browser had made it.
 * @param {object} target
 * @param {object} event
 */
function dispatchTrusted(target, event) {
  implForWrapper(event).isTrusted = true;
  implForWrapper(target)._dispatch(implForWrapper(event));
}

/**
 * @template {Record<string, Function>} T
 * @param {T} classes
 */
function tagged(classes) {
  for (const [value, { prototype }] of Object.entries(classes)) {
    Object.defineProperty(prototype, Symbol.toStringTag, { value, configurable: true });
  }
  return classes;
}

module.exports = {
  defineEventHandler,
  defineMembers,
  dispatchTrusted,
  domException,
  fireAnEvent,
  implForWrapper,
  tagged,
  tryImplForWrapper,
  wrapperForImpl,
};
