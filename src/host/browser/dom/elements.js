'use strict';

// Members that ordinary pages use and jsdom lacks.

const { isRendered, renderedText } = require('../rendering/rendered_text.js');
const { TaskKind, queueTask } = require('../scheduling/tasks.js');
const { focusInDialog } = require('./autofocus.js');
const { defineMembers, fireAnEvent, implForWrapper } = require('./idl.js');
const { extendInterface, interfaceOf } = require('./interfaces.js');

/**
 * https://html.spec.whatwg.org/multipage/dom.html#rendered-text-fragment
 * @param {any} document
 * @param {unknown} value
 */
function toNodes(document, value) {
  const lines = (value === null ? '' : `${value}`).split(/\r\n?|\n/);
  return lines.flatMap((line, index) => [
    ...(index > 0 ? [document.createElement('br')] : []),
    ...(line ? [line] : []),
  ]);
}

/** @param {any} element */
function isContentEditable(element) {
  const value = element.closest('[contenteditable]')?.getAttribute('contenteditable');
  return value !== undefined && value.toLowerCase() !== 'false';
}

extendInterface('HTMLElement', ({ prototype }) => {
  defineMembers(prototype, {
    get innerText() {
      return renderedText(implForWrapper(this));
    },
    set innerText(value) {
      this.replaceChildren(...toNodes(this.ownerDocument, value));
    },
    get outerText() {
      return renderedText(implForWrapper(this));
    },
    set outerText(value) {
      this.replaceWith(...toNodes(this.ownerDocument, value));
    },
    get contentEditable() {
      return this.getAttribute('contenteditable')?.replace(/^$/, 'true') ?? 'inherit';
    },
    set contentEditable(value) {
      if (value === 'inherit') this.removeAttribute('contenteditable');
      else this.setAttribute('contenteditable', value);
    },
    get isContentEditable() {
      return isContentEditable(this);
    },
  });
});

extendInterface('Element', ({ prototype }, window) => {
  defineMembers(prototype, {
    getBoundingClientRect: () => new (interfaceOf(window, 'DOMRect'))(),
    checkVisibility() {
      return isRendered(implForWrapper(this));
    },
  });
});

extendInterface('HTMLScriptElement', (HTMLScriptElement) => {
  HTMLScriptElement.supports = (/** @type {string} */ type) => ['classic', 'module', 'importmap'].includes(type);
  defineMembers(HTMLScriptElement.prototype, {
    get noModule() {
      return this.hasAttribute('nomodule');
    },
    set noModule(value) {
      this.toggleAttribute('nomodule', Boolean(value));
    },
  });
});

// DEVIATION(gyre): a modal dialog does not make the rest of the page inert.
extendInterface('HTMLDialogElement', ({ prototype }) => {
  /** @this {any} */
  function show() {
    if (this.open) return;
    this.open = true;
    const dialog = implForWrapper(this);
    dialog.focusedBefore = dialog._ownerDocument._lastFocusedElement;
    focusInDialog(dialog);
  }
  defineMembers(prototype, {
    returnValue: '',
    show,
    showModal: show,
    /** @param {unknown} [result] */
    close(result) {
      if (!this.open) return;
      this.open = false;
      if (result !== undefined) this.returnValue = `${result}`;
      const dialog = implForWrapper(this);
      dialog.focusedBefore?.focus?.();
      dialog.focusedBefore = null;
      queueTask(TaskKind.document, () => fireAnEvent('close', this));
    },
  });
});

extendInterface('DOMException', ({ prototype }, window) => {
  Object.setPrototypeOf(prototype, window.Error.prototype);
});
