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
function readPage([fileName, isHtml, code]) {
  const url = `${SITE_ORIGIN}/${encodeURIComponent(fileName || '[eval].js')}`;
  const content = fileName ? readSiteFile(fileName) : undefined;
  if (fileName && content === undefined) endWith(ExitCode.usage, `cannot read the file '${fileName}'`);
  const bytes = content && new Uint8Array(content);
  if (isHtml) {
    const encoding = sniffEncoding(bytes, { defaultEncoding: 'UTF-8' });
    return { url, encoding, markup: decodeText(/** @type {Uint8Array} */ (bytes), null, encoding) };
  }
  serveEntry(url, bytes ?? internal('living/helpers/encoding').utf8Encode(code));
  const type = fileName.endsWith('.mjs') ? ' type="module"' : '';
  const markup = `<!doctype html><body><script${type} src="${url}"></script></body>`;
  return { url: `${SITE_ORIGIN}/`, encoding: 'UTF-8', markup };
}

/** V8's own tasks, such as finalizers and the end of a Wasm compilation. */
function runEngineTasks() {
  for (const [task, delay] of runPostedTasks()) queueTask(TaskKind.document, () => runTask(task), delay);
}

/**
 * @param {Entry} entry
 * @param {import('./input/user.js').Input[]} inputs
 * @param {boolean} legacyAwait
 * @param {number} engineSource
 * @param {number} networkSource
 */
hooks.start = (entry, inputs, legacyAwait, engineSource, networkSource) => {
  Object.assign(page, { legacyAwait, timeOrigin: Date.now() });
  // gyre's own frames are left out of stack traces, and must not use up the room.
  Object.assign(Error, { stackTraceLimit: 50 });
  serve(engineSource, runEngineTasks);
  serve(networkSource, () => receiveRemote(false));
  const { url, encoding, markup } = readPage(entry);
  const window = createTopWindow(url, encoding);
  queueTask(TaskKind.document, () => {
    scheduleInput(inputs);
    window._document._startParsingSession().parse(markup);
  });
};

hooks.finish = () => {
  finishInput();
  exit(hasFailed() ? ExitCode.failure : 0);
};
