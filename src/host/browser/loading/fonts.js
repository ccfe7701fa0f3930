'use strict';

// `document.fonts`. DEVIATION(gyre): nothing is drawn, so no font is ever needed, and the set stays empty.

const { defineMembers, implForWrapper, tagged } = require('../dom/idl.js');
const { extendInterface, interfaceOf } = require('../dom/interfaces.js');
const { realmOf } = require('../window/realm.js');

/** @param {import('../window/realm.js').Realm} realm */
function createFontFaceSet(realm) {
  const document = realm.window._document;
  class FontFaceSet extends interfaceOf(realm.window, 'EventTarget') {
    size = 0;
    status = 'loaded';
    ready = new realm.Promise((resolve) => {
      if (document.readyState === 'complete') resolve(this);
      else {
        const listener = () => resolve(this);
        implForWrapper(realm.window).addEventListener('load', Object.assign(listener, { objectReference: listener }));
      }
    });

    check() {
      return true;
    }

    forEach() {}

    values() {
      return new realm.Array().values();
    }

    [Symbol.iterator]() {
      return this.values();
    }

    load() {
      return realm.Promise.resolve(new realm.Array());
    }
  }
  return new (tagged({ FontFaceSet }).FontFaceSet)();
}

extendInterface('Document', ({ prototype }, window) => {
  defineMembers(prototype, {
    get fonts() {
      return realmOf(window).part(createFontFaceSet);
    },
  });
});
