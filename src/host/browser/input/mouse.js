'use strict';

// The events of a user's mouse, in Chromium's order. With no layout, every position is (0, 0).

const { fireAnEvent } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');

const MouseEvent = internal('idl/MouseEvent');
const PointerEvent = internal('idl/PointerEvent');
const { isDisabled } = internal('living/helpers/form-controls');
const { focusingSteps, isFocusableAreaElement } = internal('living/helpers/focusing');

/** @type {any} */
let hovered = null;
/** Cancelling `pointerdown` also cancels `mousedown` and `mouseup`. */
let sendsMouseEvents = true;

/**
 * @param {any} element
 * @returns {any[]} itself first
 */
function ancestry(element) {
  const elements = [];
  for (let next = element; next; next = next.parentElement ?? next.parentNode?._host) elements.push(next);
  return elements;
}

/**
 * Returns false if it was cancelled.
 * @param {string} type
 * @param {any} target
 * @param {object} [extra]
 */
function fire(type, target, extra) {
  const travels = !/(enter|leave)$/.test(type);
  const init = { bubbles: travels, cancelable: travels, composed: travels, view: target._globalObject, ...extra };
  if (type.startsWith('mouse')) return fireAnEvent(type, target, MouseEvent, init);
  return fireAnEvent(type, target, PointerEvent, { pointerId: 1, pointerType: 'mouse', isPrimary: true, ...init });
}

/** @param {any} target */
function moveTo(target) {
  const previous = hovered?.isConnected ? hovered : null;
  hovered = target;
  const [from, to] = [ancestry(previous), ancestry(target)];
  const left = from.filter((element) => !to.includes(element));
  const entered = to.filter((element) => !from.includes(element)).reverse();
  for (const device of previous === target ? [] : ['pointer', 'mouse']) {
    if (previous) fire(`${device}out`, previous, { relatedTarget: target });
    for (const element of left) fire(`${device}leave`, element, { relatedTarget: target });
    fire(`${device}over`, target, { relatedTarget: previous });
    for (const element of entered) fire(`${device}enter`, element, { relatedTarget: previous });
  }
  fire('pointermove', target);
  fire('mousemove', target);
}

/** @param {any} target */
const isInDisabledControl = (target) => ancestry(target).some((it) => it._localName !== 'fieldset' && isDisabled(it));

/** @param {any} target */
function press(target) {
  sendsMouseEvents = fire('pointerdown', target, { buttons: 1, pressure: 0.5 }) && !isInDisabledControl(target);
  if (sendsMouseEvents && !fire('mousedown', target, { buttons: 1, detail: 1 })) return;
  focusingSteps(ancestry(target).find(isFocusableAreaElement) ?? target._ownerDocument);
}

/** @param {any} target */
function release(target) {
  if (!target.isConnected) return;
  fire('pointerup', target);
  if (isInDisabledControl(target)) return;
  if (sendsMouseEvents) fire('mouseup', target, { detail: 1 });
  fire('click', target, { detail: 1 });
}

module.exports = { isInDisabledControl, moveTo, press, release };
