'use strict';

// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering

const { flushAutofocus } = require('../dom/autofocus.js');
const { internal } = require('../dom/jsdom.js');
const { isObserved, recordPaint } = require('../page_output.native');
const { frameTime, requestFrame } = require('../scheduling/page_scheduler.native');
const { finishJobs, serve } = require('../scheduling/tasks.js');
const { invoke } = require('../window/errors.js');
const { labelled } = require('../window/output.js');
const { page, realmOf } = require('../window/realm.js');
const { visibleText } = require('./rendered_text.js');

/** @typedef {import('../window/realm.js').Realm} Realm */
/** @typedef {'scroll' | 'animations' | 'callbacks' | 'resizeObservers' | 'intersectionObservers'} Step */

// BrowserLoop::kFrame
const FRAME_TASK = 0;

let needsPaint = false;
let needsStyleUpdate = false;

const createScreen = () => ({ text: '' });

/** @returns {Record<Step, Set<(time: number) => void>>} what waits for each step of a window's next frame */
const createFrameWork = () => ({
  scroll: new Set(),
  animations: new Set(),
  callbacks: new Set(),
  resizeObservers: new Set(),
  intersectionObservers: new Set(),
});

/**
 * Runs `work` once at that step of the next frame, however often it is asked for.
 * @param {Realm} realm
 * @param {Step} step
 * @param {(time: number) => void} work
 */
function inNextFrame(realm, step, work) {
  realm.part(createFrameWork)[step].add(work);
  requestFrame(true);
}

/**
 * What is added meanwhile waits for another frame.
 * @param {any[]} documents
 * @param {Step} step
 */
function runStep(documents, step) {
  for (const document of documents) {
    const realm = realmOf(document._defaultView);
    const waiting = realm.part(createFrameWork)[step];
    if (waiting.size === 0) continue;
    const time = Math.max(frameTime() - realm.timeOrigin, 0);
    for (const work of [...waiting]) if (waiting.delete(work) && !realm.isDestroyed) work(time);
  }
}

/** Says that the page may look different. */
function invalidate() {
  if (needsPaint) return;
  needsPaint = true;
  requestFrame(false);
}

function paint() {
  needsPaint = false;
  if (!isObserved()) return;
  const screen = page.top.part(createScreen);
  const text = visibleText(page.top.window._document);
  if (text !== screen.text) recordPaint(labelled(text));
  screen.text = text;
}

/**
 * Source: Chromium, page_animator.cc.
 * @param {boolean} updatesStyle
 */
function updateTab(updatesStyle) {
  // What the callbacks change is painted by this very frame.
  needsPaint = true;
  /** @type {any[]} parents first */
  const documents = page.top.window._document._getInclusiveDescendantDocuments();
  flushAutofocus(documents[0]);
  if (updatesStyle) for (const document of documents) document._runResizeSteps();
  runStep(documents, 'scroll');
  if (updatesStyle) for (const document of documents) document._evaluateMediaQueriesAndReportChanges();
  runStep(documents, 'animations');
  runStep(documents, 'callbacks');
  runStep(documents, 'resizeObservers');
  // jsdom's part is to take the focus from an element that can no longer have it.
  for (const document of documents) document._defaultView._finishRenderingUpdate(0);
  runStep(documents, 'intersectionObservers');
  paint();
}

function updateRendering() {
  const updatesStyle = needsStyleUpdate;
  needsStyleUpdate = false;
  for (const top of page.tops) {
    if (top !== page.tops[0]) finishJobs();
    page.top = top;
    updateTab(updatesStyle);
  }
}

serve(FRAME_TASK, updateRendering);

/** In place of jsdom's RenderingScheduler. */
const renderingScheduler = {
  requestFrame: invalidate,
  requestStyleUpdate() {
    needsStyleUpdate = true;
    requestFrame(false);
  },
  /** @param {any} document jsdom calls this only as it destroys the document's window */
  cancelFrame: (document) => realmOf(document._defaultView).destroy(),
};

// jsdom calls this at every change to a connected node.
const documentPrototype = internal('living/nodes/Document-impl').implementation.prototype;
const { _clearStyleCache: clearStyleCache } = documentPrototype;
documentPrototype._clearStyleCache = function () {
  if (this._defaultView !== null) invalidate();
  clearStyleCache.call(this);
};

/** @param {Realm} realm */
function installAnimationFrames(realm) {
  /** @type {Map<number, (time: number) => void>} */
  const waiting = new Map();
  let lastId = 0;

  Object.assign(realm.window, {
    /** @param {Function} callback */
    requestAnimationFrame(callback) {
      realm.requireCallback(callback, 'requestAnimationFrame');
      const id = ++lastId;
      /** @param {number} time */
      const run = (time) => {
        waiting.delete(id);
        invoke(realm.window, callback, undefined, [time]);
      };
      waiting.set(id, run);
      inNextFrame(realm, 'callbacks', run);
      return id;
    },
    /** @param {unknown} given */
    cancelAnimationFrame(given) {
      const id = realm.toLong(given);
      const run = waiting.get(id);
      waiting.delete(id);
      if (run) realm.part(createFrameWork).callbacks.delete(run);
    },
  });
}

module.exports = { inNextFrame, installAnimationFrames, invalidate, renderingScheduler };
