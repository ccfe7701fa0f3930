'use strict';

// The text that a user would see. https://html.spec.whatwg.org/multipage/dom.html#rendered-text-collection-steps

const { internal } = require('../dom/jsdom.js');

const { getComputedStyleDeclaration } = internal('living/css/helpers/computed-style');

const [ELEMENT, TEXT] = [1, 3];
const REPLACED = /^(audio|canvas|iframe|img|input|object|textarea|video)$/;
const BLOCK = /^(block|flex|flow-root|grid|list-item|table|table-caption|table-row)$/;

/** @type {Record<string, ((text: string) => string) | undefined>} */
const TRANSFORMS = {
  uppercase: (text) => text.toUpperCase(),
  lowercase: (text) => text.toLowerCase(),
  capitalize: (text) => text.replace(/(?<=^|\s)\p{L}/gu, (letter) => letter.toUpperCase()),
};

/**
 * @param {any} element
 * @param {string} property
 * @returns {string}
 */
const styleOf = (element, property) => getComputedStyleDeclaration(element).getPropertyValue(property);

/** Joins pieces of text, and drops the spaces and breaks that would not show. */
class Lines {
  text = '';
  #breaks = 0;
  #hasSpace = false;
  #isInLine = false;

  /** @param {string} text to be kept as it is */
  add(text) {
    if (text === '') return;
    if (this.text !== '') this.text += '\n'.repeat(this.#breaks);
    this.text += this.#hasSpace && this.#isInLine && !/^[\n\t]/.test(text) ? ` ${text}` : text;
    this.#breaks = 0;
    this.#hasSpace = false;
    this.#isInLine = !/[\n\t]/.test(text.slice(-1));
  }

  /** @param {string} text whose white space collapses */
  addWords(text) {
    const collapsed = text.replace(/[ \t\n\r\f]+/g, ' ');
    this.#hasSpace ||= collapsed.startsWith(' ');
    this.add(collapsed.replace(/^ | $/g, ''));
    this.#hasSpace ||= collapsed.endsWith(' ');
  }

  /** @param {number} count */
  requireBreaks(count) {
    this.#breaks = Math.max(this.#breaks, count);
    this.#isInLine &&= count === 0;
  }
}

/**
 * @param {any} parent
 * @param {string} data
 * @param {Lines} lines
 */
function collectText(parent, data, lines) {
  if (styleOf(parent, 'visibility') !== 'visible') return;
  const text = TRANSFORMS[styleOf(parent, 'text-transform')]?.(data) ?? data;
  const whiteSpace = styleOf(parent, 'white-space');
  if (whiteSpace === 'pre-line') lines.add(text.replace(/[ \t]*\n[ \t]*/g, '\n').replace(/[ \t]+/g, ' '));
  else if (/^(pre|break-spaces)/.test(whiteSpace)) lines.add(text);
  else lines.addWords(text);
}

/**
 * @param {any} element
 * @param {boolean} isPaint
 */
function shownChildren(element, isPaint) {
  /** @type {any[]} */
  const children = [...((isPaint && element._shadowRoot) || element)._children()];
  if (isPaint && element._localName === 'slot' && element._assignedNodes.length > 0) return element._assignedNodes;
  const isFolded = element._localName === 'details' && !element.hasAttributeNS(null, 'open');
  return isFolded ? children.filter((child) => child._localName === 'summary') : children;
}

/**
 * What a paint shows of a control or a frame, where innerText shows nothing.
 * @param {any} element
 * @returns {string}
 */
function appearance(element) {
  if (element._contentDocument) return visibleText(element._contentDocument);
  if (element.type === 'checkbox' || element.type === 'radio') return element.checked ? '[x]' : '[ ]';
  if (element.type === 'password') return `[${'*'.repeat(element.value.length)}]`;
  return element.value === undefined ? '' : `[${element.value}]`;
}

/**
 * @param {any} element
 * @param {Lines} lines
 * @param {boolean} isPaint
 */
function collectContents(element, lines, isPaint) {
  if (REPLACED.test(element._localName) || (isPaint && element._localName === 'select')) {
    if (isPaint) lines.add(appearance(element));
    return;
  }
  for (const child of shownChildren(element, isPaint)) {
    if (child.nodeType === TEXT) collectText(element, child.data, lines);
    const display = child.nodeType === ELEMENT ? styleOf(child, 'display') : 'none';
    if (display === 'none' || child._localName === 'noscript') continue;
    const breaks = child._localName === 'p' ? 2 : Number(BLOCK.test(display) || child._localName === 'option');
    lines.requireBreaks(breaks);
    collectContents(child, lines, isPaint);
    if (child._localName === 'br') lines.add('\n');
    if (display === 'table-cell' && child.nextElementSibling) lines.add('\t');
    lines.requireBreaks(breaks);
  }
}

/** @param {any} element */
function isRendered(element) {
  for (let box = element; box; box = box.parentElement ?? box.parentNode?._host) {
    if (styleOf(box, 'display') === 'none') return false;
  }
  return element.isConnected && element._ownerDocument._defaultView !== null;
}

/**
 * @param {any} element
 * @returns {string}
 */
function renderedText(element, isPaint = false) {
  if (!isRendered(element)) return isPaint ? '' : element.textContent;
  const lines = new Lines();
  collectContents(element, lines, isPaint);
  return lines.text;
}

/** @param {any} document */
function visibleText({ body }) {
  // The first computed style is costly, and the page that gyre makes for a script has nothing else.
  const holdsOnlyScript = body?.firstChild === body?.lastChild && body?.firstChild?._localName === 'script';
  return body && !holdsOnlyScript ? renderedText(body, true) : '';
}

module.exports = { isRendered, renderedText, visibleText };
