'use strict';

// The tabs of a renderer process. Only such a process loads this.

const { awaitOtherTabs } = require('../input/user.js');
const { serve, wrapCallbacks } = require('../scheduling/tasks.js');
const { redirectOutput } = require('../window/output.js');
const { page } = require('../window/realm.js');
const { receiveBroadcast, shareBroadcasts } = require('./broadcasts.js');
const { haveAllLoaded, print, reportLoad, takeRelayed, takeTabs } = require('./renderer.native');
const { receiveChange, shareStorage } = require('./storage.js');

/** @typedef {import('../input/user.js').Input} Input */

/**
 * A task belongs to the tab that has asked for it.
 * @param {() => void} callback
 */
function keepTab(callback) {
  const { top } = page;
  return () => {
    page.top = top;
    callback();
  };
}

/**
 * No tab has asked for the task in which V8 settles a promise, as it does for WebAssembly.
 * @param {import('../window/realm.js').Realm} top
 */
function claimConsole(top) {
  const { console } = top.window;
  for (const [name, method] of Object.entries(console)) {
    if (typeof method !== 'function') continue;
    console[name] = (/** @type {unknown[]} */ ...args) => {
      page.top = top;
      method(...args);
    };
  }
}

/** What each of a tab's threads needs, its workers too. */
function joinTab() {
  shareBroadcasts();
  redirectOutput(print);
}

/**
 * @param {number} source where the browser process's packets arrive
 * @param {(entry: import('../start.js').Entry, content: Uint8Array, inputs?: Input[]) => void} open sets `page.top`
 * @param {Input[]} inputs
 */
function openTabs(source, open, inputs) {
  const tabs = takeTabs();
  /** @type {ReturnType<typeof takeRelayed>} */
  let mail = [];
  // A tab that is only a script misses nothing either, though that runs a moment after its page has opened.
  let scriptsToRun = tabs.filter(([, , , isHtml]) => !isHtml).length;
  function receive() {
    mail = mail.concat(takeRelayed());
    for (const [heading, parts] of scriptsToRun > 0 ? [] : mail.splice(0)) {
      const { broadcast, storage } = JSON.parse(heading);
      if (broadcast) receiveBroadcast(broadcast, parts);
      else receiveChange(storage);
    }
  }
  serve(source, receive);
  joinTab();
  awaitOtherTabs(haveAllLoaded);
  if (tabs.length > 1) wrapCallbacks(keepTab);

  let loading = tabs.length;
  for (const [id, name, fileName, isHtml, content] of tabs) {
    open([fileName, isHtml, ''], new Uint8Array(content), id === 0 ? inputs : undefined);
    const { top } = page;
    top.tab = { id, label: `[${name}] ` };
    if (tabs.length > 1) claimConsole(top);
    shareStorage(top);
    if (!isHtml)
      top.window.addEventListener('DOMContentLoaded', () => --scriptsToRun === 0 && receive(), { once: true });
    top.window.addEventListener('load', () => --loading === 0 && reportLoad(), { once: true });
  }
}

module.exports = { joinTab, openTabs };
