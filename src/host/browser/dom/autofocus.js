'use strict';

// https://html.spec.whatwg.org/multipage/interaction.html#the-autofocus-attribute

const { internal } = require('./jsdom.js');

const { focusingSteps, isFocusableAreaElement } = internal('living/helpers/focusing');

/** @type {any[]} */
const candidates = [];
let isProcessed = false;

/** @param {any} node just inserted */
function offerAutofocus(node) {
  if (!isProcessed && node.hasAttributeNS?.(null, 'autofocus') && node.isConnected) candidates.push(node);
}

/** @param {any} document the top one */
function flushAutofocus(document) {
  if (candidates.length === 0) return;
  const target = candidates.splice(0).find(isFocusableAreaElement);
  if (document._lastFocusedElement?._localName) {
    isProcessed = true;
  } else if (target) {
    isProcessed = true;
    focusingSteps(target);
  }
}

/**
 * https://html.spec.whatwg.org/multipage/interactive-elements.html#dialog-focusing-steps
 * @param {any} dialog
 */
function focusInDialog(dialog) {
  /** @type {any[]} */
  const focusable = dialog._inclusiveDescendantsToArray(
    (/** @type {any} */ node) => node._localName !== undefined && isFocusableAreaElement(node),
  );
  const target = focusable.find((element) => element.hasAttributeNS(null, 'autofocus')) ?? focusable[0];
  isProcessed = true;
  if (target) focusingSteps(target);
}

module.exports = { flushAutofocus, focusInDialog, offerAutofocus };
