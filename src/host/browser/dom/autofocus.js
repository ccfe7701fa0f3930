'use strict';

// https://html.spec.whatwg.org/multipage/interaction.html#the-autofocus-attribute

const { page } = require('../window/realm.js');
const { internal } = require('./jsdom.js');

const { focusingSteps, isFocusableAreaElement } = internal('living/helpers/focusing');

/** @returns {{ candidates: any[], isProcessed: boolean }} of a tab */
const createState = () => ({ candidates: [], isProcessed: false });

/** @param {any} node just inserted */
function offerAutofocus(node) {
  if (!node.hasAttributeNS?.(null, 'autofocus') || !node.isConnected) return;
  const { candidates, isProcessed } = page.top.part(createState);
  if (!isProcessed) candidates.push(node);
}

/** @param {any} document the top one */
function flushAutofocus(document) {
  const state = page.top.part(createState);
  if (state.candidates.length === 0) return;
  const target = state.candidates.splice(0).find(isFocusableAreaElement);
  if (document._lastFocusedElement?._localName) {
    state.isProcessed = true;
  } else if (target) {
    state.isProcessed = true;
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
  page.top.part(createState).isProcessed = true;
  if (target) focusingSteps(target);
}

module.exports = { flushAutofocus, focusInDialog, offerAutofocus };
