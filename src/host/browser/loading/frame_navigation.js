'use strict';

// A frame that goes to another document. https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate

const { fireAnEvent } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');
const { TaskKind, queueTask } = require('../scheduling/tasks.js');

/** @type {WeakMap<object, object>} the URL for which each document is about to be left */
const destinations = new WeakMap();
let isWarning = false;

/** @param {any} document */
function fireBeforeUnload(document) {
  if (document._isDestroyed) return;
  fireAnEvent('beforeunload', document._defaultView, internal('idl/BeforeUnloadEvent'), { cancelable: true });
  for (const child of [...document._childDocuments]) fireBeforeUnload(child);
}

/**
 * Nobody is asked, so a listener cannot keep the document, except by removing its frame.
 * @param {any} frame
 * @returns {boolean} whether the navigation goes on
 */
function mayLeave(frame) {
  if (isWarning) return false;
  isWarning = true;
  try {
    if (frame._contentDocument) fireBeforeUnload(frame._contentDocument);
  } finally {
    isWarning = false;
  }
  return frame.isConnected;
}

/**
 * For `location` and links. The script that asks goes on in the old document, and the last request wins.
 * @param {any} window of a frame
 * @param {object} url
 */
function navigateFrame({ _frameElement: frame, _document: document }, url) {
  if (!mayLeave(frame)) return;
  destinations.set(document, url);
  const stopDelayingLoad = frame._ownerDocument._delayLoadEvent();
  queueTask(TaskKind.document, () => {
    if (!document._isDestroyed && destinations.get(document) === url) frame.load(url);
    stopDelayingLoad();
  });
}

module.exports = { mayLeave, navigateFrame };
