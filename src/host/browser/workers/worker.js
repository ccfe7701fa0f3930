'use strict';

// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface

const { closeLink, createLinks, drop, listen, send } = require('../../common/threads/post_office.native');
const { joinWorker, startWorker, stopWorker, takeThreadId } = require('../../common/threads/threads.native');
const { readResource } = require('../network/memory_resources.native');
const { defineEventHandler, domException, fireAnEvent, tagged } = require('../dom/idl.js');
const { interfaceOf } = require('../dom/interfaces.js');
const { internal } = require('../dom/jsdom.js');
const { packerOf } = require('../messaging/clone.js');
const { serveParcels } = require('../messaging/parcel_task.js');
const { withSitePaths } = require('../network/local.js');
const { decodeText } = require('../network/subresources.js');
const { Latency } = require('../network/transport.js');
const { TaskKind, cancelTask, expectTask } = require('../scheduling/tasks.js');
const { noteFailure, reportFromWorker } = require('../window/errors.js');
const { Subject, packLetter, receiveLetters } = require('./letters.js');

/** @typedef {import('../window/realm.js').Realm} Realm */

const { parseURL, serializeURL, serializeURLOrigin } = internal('whatwg-url');

const [EXITED, OUT_OF_MEMORY] = [0, 1];

/**
 * @param {Realm} realm
 * @param {string} text
 */
function resolveScriptUrl({ window }, text) {
  const url = parseURL(text, { baseURL: parseURL(window._document.baseURLSerialized()) });
  if (url === null)
    throw domException(window, 'SyntaxError', `Failed to construct 'Worker': '${text}' is not a valid URL.`);
  if (url.scheme === 'data' || url.scheme === 'blob' || serializeURLOrigin(url) === window._origin)
    return serializeURL(url);
  const reason = `Script at '${serializeURL(url)}' cannot be accessed from origin '${window._origin}'.`;
  throw domException(window, 'SecurityError', `Failed to construct 'Worker': ${reason}`);
}

/**
 * A worker's thread, as its parent sees it. As in Chromium, it starts in a task of the parent's, and the parent holds
 * its messages back until another has brought word that the script has run.
 */
class Thread {
  #realm;
  #target;
  #url;
  /** @type {number | undefined} while the thread exists */
  #id;
  /** @type {number | undefined} until the worker has hung up */
  #link;
  /** @type {number[] | undefined} parcels */
  #heldBack = [];
  #isTerminated = false;

  /**
   * @param {Realm} realm
   * @param {object} target the Worker that the page sees
   * @param {import('./letters.js').Settings} settings
   */
  constructor(realm, target, settings) {
    this.#realm = realm;
    this.#target = target;
    this.#url = settings.url;
    expectTask(TaskKind.network, Latency.subresource, () => this.#isTerminated || this.#start(settings));
    realm.onDestroy(() => this.terminate());
  }

  /** @param {number} parcel */
  post(parcel) {
    if (this.#heldBack !== undefined) this.#heldBack.push(parcel);
    else if (this.#link !== undefined) send(this.#link, parcel);
    else drop(parcel);
  }

  terminate() {
    this.#isTerminated = true;
    this.#stopHoldingBack();
    if (this.#id !== undefined) stopWorker(this.#id);
  }

  /** @param {import('./letters.js').Settings} settings */
  #start(settings) {
    const id = takeThreadId();
    const [link, theirs] = createLinks();
    send(link, packerOf(this.#realm).pack(settings, []));
    const life = startWorker(id, theirs, undefined);
    this.#link = link;
    const letters = receiveLetters(this.#realm, link, () => (this.#isTerminated ? undefined : this.#target), {
      other: (subject, content) => this.#receive(subject, content),
      hungUp: () => {
        release(link, letters);
        this.#link = undefined;
        this.#stopHoldingBack();
        if (typeof life === 'string') this.#fail(life);
        else this.#awaitEnd(id, life);
      },
    });
    if (typeof life !== 'string') this.#id = id;
  }

  #stopHoldingBack() {
    const parcels = this.#heldBack ?? [];
    this.#heldBack = undefined;
    for (const parcel of parcels) this.#isTerminated ? drop(parcel) : this.post(parcel);
  }

  /**
   * @param {number} subject
   * @param {any} content
   */
  #receive(subject, content) {
    if (subject === Subject.printedError) noteFailure();
    else if (this.#isTerminated) return;
    else if (subject === Subject.evaluated) this.#stopHoldingBack();
    else if (subject === Subject.error) reportFromWorker(this.#realm, this.#target, content);
    else fireAnEvent('error', this.#target, undefined, { cancelable: true });
  }

  /** @param {string} cause */
  #fail(cause) {
    const message = `Uncaught RangeError: ${cause}`;
    const text = `${withSitePaths(this.#url)}: ${message}`;
    this.#receive(Subject.error, { message, filename: this.#url, lineno: 0, colno: 0, text });
  }

  /**
   * @param {number} id
   * @param {number} life
   */
  #awaitEnd(id, life) {
    const join = () => {
      release(life, task);
      this.#id = undefined;
      const [end, , failure] = joinWorker(id);
      // DEVIATION(chromium): there a full heap takes the whole renderer down.
      if (end !== EXITED) this.#fail(end === OUT_OF_MEMORY ? 'The worker ran out of memory' : failure);
    };
    const task = serveParcels(life, () => {}, join);
    listen(life, task);
  }
}

/**
 * @param {number} link
 * @param {number} task
 */
function release(link, task) {
  closeLink(link);
  cancelTask(task);
}

/** @param {Realm} realm */
function createWorkerClass(realm) {
  class Worker extends interfaceOf(realm.window, 'EventTarget') {
    #thread;

    /** @param {any[]} args the script's URL, and options */
    constructor(...args) {
      super();
      const given = `${realm.requireArgument(args, 'Worker')}`;
      const { name = '', type = 'classic' } = args[1] ?? {};
      if (type !== 'classic' && type !== 'module') {
        throw new realm.TypeError(`Failed to construct 'Worker': '${type}' is not a valid type of worker.`);
      }
      const url = resolveScriptUrl(realm, given);
      const blob = url.startsWith('blob:') ? readResource(url)?.[1] : undefined;
      const source = blob && decodeText(new Uint8Array(blob), null, 'UTF-8');
      this.#thread = new Thread(realm, this, {
        url,
        name: `${name}`,
        isModule: type === 'module',
        source,
        tab: realm.top.tab,
      });
    }

    /** @param {unknown[]} args the message, then a transfer list or options that hold one */
    postMessage(...args) {
      this.#thread.post(packLetter(realm, Subject.message, realm.requireArgument(args, 'postMessage'), args[1]));
    }

    terminate() {
      this.#thread.terminate();
    }
  }
  for (const type of ['error', 'message', 'messageerror']) defineEventHandler(Worker.prototype, type);

  return tagged({ Worker });
}

module.exports = { createWorkerClass };
