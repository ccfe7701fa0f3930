'use strict';

// An <img> is fetched, and fires `load` or `error`.
// DEVIATION(gyre): it is not decoded, so any body counts as an image, and has no natural size.

const { InternalAbortController } = require('../dom/internal_abort.js');
const { defineMembers, domException, fireAnEvent, implForWrapper } = require('../dom/idl.js');
const { extendInterface } = require('../dom/interfaces.js');
const { internal } = require('../dom/jsdom.js');
const { delayLoadEvent, fetchWhole } = require('../network/subresources.js');
const { realmOf } = require('../window/realm.js');

const { serializeURL } = internal('whatwg-url');

/**
 * @param {any} image
 * @param {string} src
 * @param {import('../dom/internal_abort.js').InternalAbortSignal} signal
 */
async function load(image, src, signal) {
  const document = image._ownerDocument;
  const url = src === '' ? null : document.encodingParseAURL(src);
  const stopDelayingLoad = delayLoadEvent(document);
  const fetched = url ? fetchWhole({ url: serializeURL(url), signal }) : document._queueATask(() => {});
  const response = await fetched.catch(() => undefined);
  if (!signal.aborted && !document._isDestroyed) {
    const isAvailable = response?.ok && response.body.length > 0;
    image._currentSrc = response?.url;
    image._currentRequestState = isAvailable ? 'completely available' : 'broken';
    fireAnEvent(isAvailable ? 'load' : 'error', image);
  }
  stopDelayingLoad();
}

defineMembers(internal('living/nodes/HTMLImageElement-impl').implementation.prototype, {
  /** @type {(name: string, oldValue: string | null, value: string | null) => void} */
  _htmlElementAttributeChangeSteps(name, _oldValue, value) {
    if (name !== 'src' || !this._ownerDocument._defaultView) return;
    this._request?.abort();
    this._request = new InternalAbortController();
    this._currentRequestState = 'unavailable';
    this._loading = value === null ? undefined : load(this, value, this._request.signal);
  },
});

extendInterface('HTMLImageElement', ({ prototype }, window) => {
  defineMembers(prototype, {
    decode() {
      const image = implForWrapper(this);
      return new (realmOf(window).Promise)((resolve, reject) => {
        Promise.resolve(image._loading).then(() => {
          if (image._currentRequestState === 'completely available') resolve(undefined);
          else reject(domException(window, 'EncodingError', 'The source image cannot be decoded.'));
        });
      });
    },
  });
});
