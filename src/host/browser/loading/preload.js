'use strict';

// <link rel="preload"> and <link rel="modulepreload"> fetch, and fire `load` or `error`.
// DEVIATION(gyre): only modules are kept, so anything else is fetched again when it is used.

const { fireAnEvent } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');
const { fetchWhole } = require('../network/subresources.js');
const { realmOf } = require('../window/realm.js');
const { preloadModule } = require('./modules.js');

const { serializeURL } = internal('whatwg-url');
const { prototype } = internal('living/nodes/HTMLLinkElement-impl').implementation;
const { _htmlElementAttributeChangeSteps: attributeChanged, _htmlElementInsertionSteps: inserted } = prototype;

const DESTINATION = /^(fetch|font|image|script|style|track)$/i;

/** @param {any} link */
async function preload(link) {
  const document = link._ownerDocument;
  const [rel, href, as] = ['rel', 'href', 'as'].map((name) => link.getAttributeNS(null, name) ?? '');
  const types = rel.toLowerCase().split(/\s+/);
  const isModule = types.includes('modulepreload');
  const isWanted = isModule || (types.includes('preload') && DESTINATION.test(as));
  const parsed = isWanted && href && link.isConnected && document._defaultView && document.encodingParseAURL(href);
  const request = {};
  link.preloadRequest = request;
  if (!parsed) return;
  const url = serializeURL(parsed);
  const hasLoaded = isModule
    ? await preloadModule(realmOf(document._defaultView), url)
    : (await fetchWhole({ url, signal: document._fetchSignal }).catch(() => undefined))?.ok;
  if (link.preloadRequest === request && !document._isDestroyed) fireAnEvent(hasLoaded ? 'load' : 'error', link);
}

prototype._htmlElementInsertionSteps = function () {
  inserted.call(this);
  preload(this);
};

/** @type {(this: any, name: string, oldValue: string | null, value: string | null) => void} */
prototype._htmlElementAttributeChangeSteps = function (name, oldValue, value) {
  attributeChanged.call(this, name, oldValue, value);
  if (oldValue !== value && /^(as|href|rel)$/.test(name)) preload(this);
};
