'use strict';

// Sends a request wherever its URL leads, and hands over the response in tasks.

const { TaskKind, expectTask, queueTask } = require('../scheduling/tasks.js');
const { printError } = require('../window/output.js');
const { isRemote, needsNetworkProcess, respondLocally, withSitePaths } = require('./local.js');
const { Exchange, SiteExchange, receiveRemote } = require('./remote.js');

/** @typedef {import('./remote.js').Request} Request */
/** @typedef {import('./remote.js').Sink} Sink */
/** @typedef {import('./local.js').Whole} Whole */

/** Milliseconds until a local response begins: about what Chromium takes with a server on the same machine. */
const Latency = Object.freeze({ subresource: 1, request: 5 });
const LARGEST_CHUNK = 512 * 1024;

/**
 * @param {Whole | string} response or the reason for a network error
 * @param {string} method
 * @param {Sink} sink
 */
function sendWhole(response, method, sink) {
  if (typeof response === 'string') {
    sink.fail(response);
    return;
  }
  sink.head(response.head);
  const length = method === 'HEAD' ? 0 : response.body.length;
  for (let start = 0; start < length; start += LARGEST_CHUNK) {
    sink.data(response.body.subarray(start, start + LARGEST_CHUNK));
  }
  sink.end();
}

/**
 * A response from this process goes to the sink before this returns. Failures are named on standard error.
 * @param {Request} given
 * @param {Sink} target
 * @returns {Exchange | SiteExchange | undefined}
 */
function send(given, target) {
  const request = { ...given, url: given.url.replace(/#.*/s, '') };
  const complain = (/** @type {string} */ reason) =>
    printError(`gyre: cannot load ${withSitePaths(request.url.slice(0, 500))}: ${reason}`);
  /** @type {Sink} */
  const sink = {
    ...target,
    head(head) {
      if (head.status >= 400) complain(`${head.status} ${head.statusText}`);
      target.head(head);
    },
    fail(reason) {
      complain(reason);
      target.fail(reason);
    },
  };
  if (isRemote(request.url)) return new Exchange(request, sink);
  const respond = (/** @type {Whole | string} */ response) => sendWhole(response, request.method, sink);
  if (needsNetworkProcess(request.url)) return new SiteExchange(request.url, respond);
  respond(respondLocally(request.url));
  return undefined;
}

/**
 * Each call of the sink is a task, which is queued once the one before it has run.
 * @param {Request} request
 * @param {number} latency
 * @param {Sink} sink
 * @param {import('../dom/internal_abort.js').InternalAbortSignal} stopped cancels it too, as when its frame is removed
 * @returns {() => void} cancels it
 */
function startFetch(request, latency, sink, stopped) {
  /** @type {(() => void)[]} */
  const steps = [];
  let isQueued = true;
  let isCancelled = false;

  function runStep() {
    if (!isCancelled) steps.shift()?.();
    isQueued = steps.length > 0 && !isCancelled;
    if (isQueued) queueTask(TaskKind.network, runStep);
  }

  /** @param {() => void} step */
  function add(step) {
    steps.push(step);
    if (!isQueued) queueTask(TaskKind.network, runStep);
    isQueued = true;
  }

  /** @param {() => void} step */
  function addLast(step) {
    add(() => {
      cancel();
      step();
    });
  }

  function cancel() {
    isCancelled = true;
    exchange?.cancel();
    stopped.removeEventListener('abort', cancel);
  }

  // A data: URL needs no other process, so its response races with nothing.
  if (request.url.startsWith('data:')) queueTask(TaskKind.network, runStep);
  else expectTask(TaskKind.network, latency, runStep);
  const exchange = send(request, {
    head: (head) => add(() => sink.head(head)),
    data: (bytes) => add(() => sink.data(bytes)),
    end: () => addLast(() => sink.end()),
    fail: (reason) => addLast(() => sink.fail(reason)),
  });
  stopped.addEventListener('abort', cancel);
  if (stopped.aborted) cancel();
  return cancel;
}

/**
 * Blocks the page until the sink has had the whole response.
 * @param {Request} request
 * @param {Sink} sink
 */
function fetchAtOnce(request, sink) {
  let isDone = false;
  send(request, {
    ...sink,
    end() {
      isDone = true;
      sink.end();
    },
    fail(reason) {
      isDone = true;
      sink.fail(reason);
    },
  });
  while (!isDone) receiveRemote(true);
}

module.exports = { Latency, fetchAtOnce, startFetch };
