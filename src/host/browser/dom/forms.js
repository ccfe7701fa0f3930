'use strict';

// What jsdom's forms lack: fields as properties, `method="dialog"` and the `formdata` event.

const { realmOf } = require('../window/realm.js');
const { dispatchTrusted, domException, tagged, wrapperForImpl } = require('./idl.js');
const { interfaceOf } = require('./interfaces.js');
const { internal } = require('./jsdom.js');

const FormData = internal('idl/FormData');

/** @type {WeakMap<object, { root: object, version: number, fields: Map<string, any[]> }>} */
const indexes = new WeakMap();
/** @type {Set<object>} forms whose `formdata` event is being dispatched */
const announcing = new Set();

/** @param {any} form */
function fieldsByName(form) {
  const root = form._getFormControlSearchRoot();
  const known = indexes.get(form);
  if (known && known.root === root && known.version === root._version) return known.fields;
  /** @type {Map<string, any[]>} */
  const fields = new Map();
  for (const field of form._getElementNodes()) {
    for (const name of new Set([field.getAttributeNS(null, 'id'), field.getAttributeNS(null, 'name')])) {
      if (name && !fields.get(name)?.push(field)) fields.set(name, [field]);
    }
  }
  indexes.set(form, { root, version: root._version, fields });
  return fields;
}

/**
 * https://html.spec.whatwg.org/multipage/forms.html#dom-form-nameditem
 * DEVIATION(gyre): images and past names do not count. A field does not hide a member of Node, so that a loop of
 * `form.appendChild` need not search the tree each time.
 * @param {any} form
 * @param {string} name
 */
function namedField(form, name) {
  if (name in interfaceOf(form._globalObject, 'Node').prototype) return undefined;
  const fields = fieldsByName(form).get(name);
  return fields && wrapperForImpl(fields.length === 1 ? fields[0] : form.elements.namedItem(name));
}

/**
 * Returns false if the form would go on to navigate.
 * @param {any} form
 * @param {any} submitter or null
 */
function submitForm(form, submitter) {
  const method = submitter?.getAttributeNS(null, 'formmethod')?.toLowerCase() ?? form.method;
  if (method !== 'dialog') {
    // For its event.
    FormData.create(form._globalObject, [form, submitter]);
    return false;
  }
  const dialog = form.closest('dialog');
  if (dialog) wrapperForImpl(dialog).close(submitter ? (submitter.getAttributeNS(null, 'value') ?? undefined) : '');
  return true;
}

/** @param {import('../window/realm.js').Realm} realm */
function createFormDataEvent(realm) {
  class FormDataEvent extends interfaceOf(realm.window, 'Event') {
    #formData;

    /**
     * @param {string} type
     * @param {{ formData: object, bubbles?: boolean }} init
     */
    constructor(type, init) {
      super(type, init);
      if (!FormData.is(init?.formData)) {
        throw new realm.TypeError("Failed to construct 'FormDataEvent': member formData is not of type 'FormData'.");
      }
      this.#formData = init.formData;
    }

    get formData() {
      return this.#formData;
    }
  }
  return tagged({ FormDataEvent });
}

// jsdom calls this once a new FormData has its wrapper.
internal('living/xhr/FormData-impl').init = (/** @type {any} */ formData) => {
  const { form, _globalObject: window } = formData;
  if (form === undefined) return;
  if (announcing.has(form)) throw domException(window, 'InvalidStateError', 'The form is constructing entry list.');
  const { FormDataEvent } = realmOf(window).part(createFormDataEvent);
  announcing.add(form);
  dispatchTrusted(
    wrapperForImpl(form),
    new FormDataEvent('formdata', { bubbles: true, formData: wrapperForImpl(formData) }),
  );
  announcing.delete(form);
};

module.exports = { createFormDataEvent, namedField, submitForm };
