'use strict';

// Scroll positions, and their events at the start of a frame.
// DEVIATION(gyre): with no layout, everything can be scrolled without limit, and scrollIntoView moves nothing.

const { defineMembers, fireAnEvent, implForWrapper } = require('../dom/idl.js');
const { extendInterface } = require('../dom/interfaces.js');
const { realmOf } = require('../window/realm.js');
const { inNextFrame } = require('./frames.js');

/** @type {WeakMap<object, { left: number, top: number, announce: () => void }>} by element, or document for a window */
const positions = new WeakMap();

/** @param {any} node */
function positionOf(node) {
  const document = node._ownerDocument;
  const target = node === document.documentElement ? document : node;
  const position = positions.get(target) ?? {
    left: 0,
    top: 0,
    announce: () => fireAnEvent('scroll', target, undefined, { bubbles: target === document }),
  };
  positions.set(target, position);
  return position;
}

/**
 * @param {any} node
 * @param {any[]} args two coordinates, or options
 * @param {boolean} isRelative
 */
function scroll(node, args, isRelative) {
  const position = positionOf(node);
  const wanted = args.length > 1 ? { left: args[0], top: args[1] } : (args[0] ?? {});
  for (const axis of /** @type {const} */ (['left', 'top'])) {
    if (wanted[axis] === undefined) continue;
    const offset = Number.isFinite(Number(wanted[axis])) ? Number(wanted[axis]) : 0;
    const value = Math.max(offset + (isRelative ? position[axis] : 0), 0);
    if (value !== position[axis]) inNextFrame(realmOf(node._globalObject), 'scroll', position.announce);
    position[axis] = value;
  }
}

/** @param {(receiver: unknown) => object} nodeOf */
function scrollMethods(nodeOf) {
  /** @type {(this: unknown, ...args: unknown[]) => void} */
  function scrollTo(...args) {
    scroll(nodeOf(this), args, false);
  }
  /** @type {typeof scrollTo} */
  function scrollBy(...args) {
    scroll(nodeOf(this), args, true);
  }
  return { scroll: scrollTo, scrollTo, scrollBy };
}

extendInterface('Element', ({ prototype }) => {
  defineMembers(prototype, { ...scrollMethods(implForWrapper), scrollIntoView() {} });
  for (const [name, axis] of /** @type {const} */ ([
    ['scrollLeft', 'left'],
    ['scrollTop', 'top'],
  ])) {
    Object.defineProperty(prototype, name, {
      get() {
        return positionOf(implForWrapper(this))[axis];
      },
      set(value) {
        scroll(implForWrapper(this), [{ [axis]: value }], false);
      },
    });
  }
});

/** @param {import('../window/realm.js').Realm} realm */
function installScrolling({ window }) {
  const document = window._document;
  Object.assign(
    window,
    scrollMethods(() => document),
  );
  for (const name of ['scrollX', 'pageXOffset'])
    Object.defineProperty(window, name, { get: () => positionOf(document).left });
  for (const name of ['scrollY', 'pageYOffset'])
    Object.defineProperty(window, name, { get: () => positionOf(document).top });
}

module.exports = { installScrolling };
