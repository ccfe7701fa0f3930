'use strict';

// A worker's own thread. https://html.spec.whatwg.org/multipage/workers.html#run-a-worker

const { send } = require('../../common/threads/post_office.native');
const { receiveSettings } = require('../../common/threads/parcels.js');
const { takeLineage, useStack } = require('../../common/threads/threads.native');
const { stopLoop } = require('../scheduling/page_scheduler.native');
const { domException } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');
const { evaluateClassicScript, runClassicScript } = require('../loading/classic_script.js');
const { fetchInlineModule, fetchModule, runModule } = require('../loading/modules.js');
const { fetchText, fetchTextAtOnce } = require('../network/subresources.js');
const { TaskKind, queueTask } = require('../scheduling/tasks.js');
const { forwardErrors, printUncaught } = require('../window/errors.js');
const { page } = require('../window/realm.js');
const { createTopWindow } = require('../window/window.js');
const { makeWorkerGlobal } = require('./global_scope.js');
const { Subject, packLetter, receiveLetters } = require('./letters.js');

/** @typedef {import('../window/realm.js').Realm} Realm */
/** @typedef {import('./letters.js').Settings} Settings */

const { parseURL, serializeURL } = internal('whatwg-url');

/**
 * https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
 * @param {Realm} realm
 * @param {Settings} settings
 * @param {unknown[]} given
 */
function importScripts(realm, { url: base, isModule }, given) {
  const heading = "Failed to execute 'importScripts' on 'WorkerGlobalScope':";
  if (isModule) throw new realm.TypeError(`${heading} Module scripts don't support importScripts().`);
  const urls = given.map((text) => {
    const url = parseURL(`${text}`, { baseURL: parseURL(base) });
    if (url === null) throw domException(realm.window, 'SyntaxError', `${heading} The URL '${text}' is invalid.`);
    return serializeURL(url);
  });
  for (const url of urls) {
    const source = fetchTextAtOnce(url);
    if (!source) throw domException(realm.window, 'NetworkError', `${heading} The script at '${url}' failed to load.`);
    evaluateClassicScript(realm, source);
  }
}

/**
 * Gives a function that runs the script, or nothing if it cannot be fetched.
 * @param {Realm} realm
 * @param {Settings} settings
 */
async function fetchScript(realm, { url, isModule, source: text }) {
  if (isModule) {
    const module = await (text === undefined ? fetchModule(realm, url) : fetchInlineModule(realm, { text, url }));
    if (module && 'error' in module) printUncaught(realm.window, 'Uncaught', module.error);
    else return module && (() => runModule(realm, module));
    return undefined;
  }
  const source =
    text === undefined ? await fetchText(url, 'UTF-8', realm.window._document._fetchSignal) : { text, url };
  return source && (() => runClassicScript(realm, source));
}

function startWorkerScope() {
  const [, link] = /** @type {[number, number]} */ (takeLineage());
  const settings = /** @type {Settings} */ (receiveSettings(link));
  // Reading a deep message takes more stack than writing it did.
  useStack(2 * 2 ** 20);
  const window = createTopWindow(settings.url, 'UTF-8', true);
  const realm = page.top;
  realm.tab = settings.tab;
  if (realm.tab.label) require('../tabs/tabs.js').joinTab();
  /** @type {(subject: number, content?: unknown, transfer?: unknown) => void} */
  const tell = (subject, content, transfer) => send(link, packLetter(realm, subject, content, transfer));
  forwardErrors({
    error: (report) => tell(Subject.error, report),
    printed: () => tell(Subject.printedError),
  });
  makeWorkerGlobal(realm, settings.url, {
    name: settings.name,
    close() {
      realm.isClosing = true;
      stopLoop();
    },
    importScripts: (/** @type {unknown[]} */ ...urls) => importScripts(realm, settings, urls),
    postMessage(/** @type {unknown[]} */ ...args) {
      tell(Subject.message, realm.requireArgument(args, 'postMessage'), args[1]);
    },
  });

  queueTask(TaskKind.document, async () => {
    const run = await fetchScript(realm, settings);
    if (run === undefined) {
      tell(Subject.loadFailure);
      stopLoop();
      return;
    }
    run();
    tell(Subject.evaluated);
    receiveLetters(realm, link, () => window);
  });
}

module.exports = { startWorkerScope };
