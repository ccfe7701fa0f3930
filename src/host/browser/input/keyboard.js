'use strict';

// The events of a user's keyboard, in Chromium's order, and the edits that they make.

const { fireAnEvent, wrapperForImpl } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');
const { invalidate } = require('../rendering/frames.js');

const InputEvent = internal('idl/InputEvent');
const KeyboardEvent = internal('idl/KeyboardEvent');
const PointerEvent = internal('idl/PointerEvent');
const { focusingSteps } = internal('living/helpers/focusing');
const { isButton, isDisabled, isSubmitButton } = internal('living/helpers/form-controls');

const TEXT_TYPE = /^(email|number|password|search|tel|text|textarea|url)$/;
const ENTER = '\n';

/** @type {[characters: string, code: string, keyCode: number][]} the keys of a US keyboard, but for its letters */
const KEYS = [
  [' ', 'Space', 32],
  ...[...')!@#$%^&*('].map(
    (shifted, digit) => /** @type {[string, string, number]} */ ([digit + shifted, `Digit${digit}`, 48 + digit]),
  ),
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];

/**
 * The control that has been edited since it got the focus. `text` is what was typed, which `value` may not show yet, as
 * with the "-" that starts a number.
 * @type {{ control: any, valueBefore: string, value: string, text: string } | undefined}
 */
let edit;
/** @type {any} the element on which Space went down */
let pressed;

/** @param {any} element */
const isTextControl = (element) => /^(input|textarea)$/.test(element._localName) && TEXT_TYPE.test(element.type);

function commitEdit() {
  const finished = edit;
  edit = undefined;
  if (finished?.control.isConnected && finished.control.value !== finished.valueBefore) {
    fireAnEvent('change', finished.control, undefined, { bubbles: true });
  }
}

/** @param {any} element */
function startTyping(element) {
  const hadFocus = element._ownerDocument._lastFocusedElement === element;
  focusingSteps(element);
  if (hadFocus || !isTextControl(element) || element.selectionStart === null) return;
  element._selectionStart = element._selectionEnd = element.value.length;
}

/** @param {string} character */
function describeKey(character) {
  if (character === ENTER) return { key: 'Enter', code: 'Enter', keyCode: 13 };
  const upper = character.toUpperCase();
  if (/^[a-z]$/i.test(character)) return { key: character, code: `Key${upper}`, keyCode: upper.charCodeAt(0) };
  const [, code = '', keyCode = 0] = KEYS.find(([characters]) => characters.includes(character)) ?? [];
  return { key: character, code, keyCode };
}

/** @param {any} document */
const focusedIn = (document) =>
  document._lastFocusedElement?._localName ? document._lastFocusedElement : (document.body ?? document);

/**
 * Returns false if it was cancelled.
 * @param {string} type
 * @param {any} document
 * @param {string} character
 */
function fireKey(type, document, character) {
  const key = describeKey(character);
  const charCode = type !== 'keypress' ? 0 : character === ENTER ? key.keyCode : character.charCodeAt(0);
  const keyCode = charCode || key.keyCode;
  const init = { bubbles: true, cancelable: true, composed: true, view: document._defaultView };
  return fireAnEvent(type, focusedIn(document), KeyboardEvent, { ...init, ...key, keyCode, charCode, which: keyCode });
}

/**
 * Returns false if there is no room for the character.
 * @param {any} control
 * @param {string} character
 */
function insertInto(control, character) {
  const { value } = control;
  if (edit?.control !== control) edit = { control, valueBefore: value, value, text: value };
  const current = /** @type {NonNullable<typeof edit>} */ (edit);
  const old = current.value === value ? current.text : value;
  const start = control.selectionStart ?? old.length;
  const text = old.slice(0, start) + character + old.slice(control.selectionEnd ?? old.length);
  const { maxLength } = wrapperForImpl(control);
  if (control.hasAttributeNS(null, 'maxlength') && maxLength >= 0 && text.length > maxLength) return false;
  control.value = text;
  control._selectionStart = control._selectionEnd = start + character.length;
  Object.assign(current, { text, value: control.value });
  return true;
}

/**
 * @param {any} element
 * @param {string} character
 */
function insert(element, character) {
  const isControl = isTextControl(element);
  if (isControl ? element.hasAttributeNS(null, 'readonly') : !wrapperForImpl(element).isContentEditable) return;
  const change = character === ENTER ? { inputType: 'insertLineBreak' } : { inputType: 'insertText', data: character };
  const init = { bubbles: true, composed: true, ...change };
  if (!fireAnEvent('beforeinput', element, InputEvent, { ...init, cancelable: true })) return;
  if (isControl && !insertInto(element, character)) return;
  if (!isControl && element.lastChild?.appendData) element.lastChild.appendData(character);
  else if (!isControl) element.append(character);
  invalidate();
  fireAnEvent('input', element, InputEvent, init);
}

/** @param {any} element */
function clickByKey(element) {
  const init = { bubbles: true, cancelable: true, composed: true, pointerId: -1, view: element._globalObject };
  if (!isDisabled(element)) fireAnEvent('click', element, PointerEvent, init);
}

/** @param {any} element */
const actsAsButton = (element) => isButton(element) || element._localName === 'summary';

/**
 * https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission
 * @param {any} input
 */
function submitImplicitly(input) {
  commitEdit();
  /** @type {any[]} */
  const controls = input.form?._getSubmittableElementNodes() ?? [];
  const button = controls.find(isSubmitButton);
  if (button) clickByKey(button);
  else if (controls.filter((it) => it._localName === 'input' && isTextControl(it)).length === 1)
    input.form.requestSubmit();
}

/**
 * Keys go to whatever has the focus by then.
 * @param {any} document
 * @param {string} character
 */
function keyDown(document, character) {
  if (!fireKey('keydown', document, character)) return;
  if (character === ' ') pressed = focusedIn(document);
  if (!fireKey('keypress', document, character)) return;
  const element = focusedIn(document);
  if (character === ENTER && (element._localName === 'a' || actsAsButton(element))) clickByKey(element);
  else if (character === ENTER && element._localName === 'input') submitImplicitly(element);
  else insert(element, character);
}

/**
 * @param {any} document
 * @param {string} character
 */
function keyUp(document, character) {
  const element = pressed;
  pressed = undefined;
  if (!fireKey('keyup', document, character) || element !== focusedIn(document)) return;
  const toggles = element.type === 'checkbox' || (element.type === 'radio' && !element.checked);
  if (toggles || actsAsButton(element)) clickByKey(element);
}

module.exports = { commitEdit, keyDown, keyUp, startTyping };
