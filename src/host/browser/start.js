'use strict';

// What a snapshot cannot know: the page, and its end.

const { hooks } = require('../../engine/hooks');
const { runPostedTasks, runTask } = require('../../engine/platform.native');
const { internal } = require('./dom/jsdom.js');
const { finishInput, scheduleInput } = require('./input/user.js');
const { serveEntry, SITE_ORIGIN } = require('./network/local.js');
const { receiveRemote } = require('./network/remote.js');
const { readSiteFile } = require('./network/network.native');
const { decodeText } = require('./network/subresources.js');
const { exit } = require('./page_output.native');
const { TaskKind, queueTask, serve } = require('./scheduling/tasks.js');
const { hasFailed } = require('./window/errors.js');
const { ExitCode, endWith } = require('./window/output.js');
const { page } = require('./window/realm.js');
const { createTopWindow } = require('./window/window.js');

const sniffEncoding = internal('html-encoding-sniffer');

/** @typedef {[fileName: string, isHtml: boolean, code: string]} Entry */

/** @param {Entry} entry */
function readEntry([fileName, , code]) {
  if (!fileName) return internal('living/helpers/encoding').utf8Encode(code);
  return new Uint8Array(readSiteFile(fileName) ?? endWith(ExitCode.usage, `cannot read the file '${fileName}'`));
}

/**
 * @param {Entry} entry
 * @param {Uint8Array} bytes
 */
function readPage([fileName, isHtml], bytes) {
  const url = `${SITE_ORIGIN}/${encodeURIComponent(fileName || '[eval].js')}`;
  if (isHtml) {
    const encoding = sniffEncoding(bytes, { defaultEncoding: 'UTF-8' });
    return { url, encoding, markup: decodeText(bytes, null, encoding) };
  }
  serveEntry(url, bytes);
  const type = fileName.endsWith('.mjs') ? ' type="module"' : '';
  const markup = `<!doctype html><body><script${type} src="${url}"></script></body>`;
  return { url: `${SITE_ORIGIN}/`, encoding: 'UTF-8', markup };
}

/**
 * @param {Entry} entry
 * @param {Uint8Array} content
 * @param {import('./input/user.js').Input[]} [inputs] for the one page that gets them
 */
function openPage(entry, content, inputs) {
  const { url, encoding, markup } = readPage(entry, content);
  const window = createTopWindow(url, encoding);
  queueTask(TaskKind.document, () => {
    if (inputs) scheduleInput(inputs);
    window._document._startParsingSession().parse(markup);
  });
}

/** V8's own tasks, such as finalizers and the end of a Wasm compilation. */
function runEngineTasks() {
  for (const [task, delay] of runPostedTasks()) queueTask(TaskKind.document, () => runTask(task), delay);
}

/**
 * @param {Entry} entry
 * @param {import('./input/user.js').Input[]} inputs
 * @param {boolean} legacyAwait
 * @param {boolean} isWorker
 * @param {number} engineSource
 * @param {number} networkSource
 * @param {number} [browserSource] in a renderer process, whose tabs take the place of `entry`
 */
hooks.start = (entry, inputs, legacyAwait, isWorker, engineSource, networkSource, browserSource) => {
  Object.assign(page, { legacyAwait, timeOrigin: Date.now() });
  // gyre's own frames are left out of stack traces, and must not use up the room.
  Object.assign(Error, { stackTraceLimit: 50 });
  serve(engineSource, runEngineTasks);
  serve(networkSource, () => receiveRemote(false));
  if (isWorker) require('./workers/start.js').startWorkerScope();
  else if (browserSource === undefined) openPage(entry, readEntry(entry), inputs);
  else require('./tabs/tabs.js').openTabs(browserSource, openPage, inputs);
};

hooks.startTracing = () => require('./tracing.js').startTracing();

hooks.finish = () => {
  [page.top] = page.tops;
  finishInput();
  exit(hasFailed() ? ExitCode.failure : 0);
};
