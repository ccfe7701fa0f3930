'use strict';

// The implementation behind XMLHttpRequest, in place of jsdom's. https://xhr.spec.whatwg.org/

const { defineMembers, domException, fireAnEvent, implForWrapper } = require('../dom/idl.js');
const { extendInterface } = require('../dom/interfaces.js');
const { internal } = require('../dom/jsdom.js');
const { readClock } = require('../scheduling/page_scheduler.native');
const { TaskKind, cancelTask, queueTask } = require('../scheduling/tasks.js');
const { realmOf } = require('../window/realm.js');
const { extractBody, isToken, normalizeMethod, parseRequestUrl } = require('./request_parts.js');
const { Latency, fetchAtOnce, startFetch } = require('./transport.js');
const { XhrResponse } = require('./xhr_response.js');

const EventTarget = internal('living/xhr/XMLHttpRequestEventTarget-impl').implementation;
const Document = internal('idl/Document');
const ProgressEvent = internal('idl/ProgressEvent');
const Upload = internal('idl/XMLHttpRequestUpload');
const HeaderList = internal('living/fetch/header-list');
const { isForbiddenRequestHeader } = internal('living/fetch/header-types');
const { isHeaderValue, normalizeHeaderValue } = internal('living/fetch/header-utils');
const { fragmentSerialization } = internal('living/domparsing/serialization');

const [UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE] = [0, 1, 2, 3, 4];

/**
 * @param {object} target
 * @param {string} type
 */
function fireProgress(target, type, loaded = 0, total = 0) {
  fireAnEvent(type, target, ProgressEvent, { loaded, total, lengthComputable: total > 0 });
}

class XMLHttpRequest extends EventTarget {
  readyState = UNSENT;
  withCredentials = false;
  #window;
  #target = { method: '', url: '' };
  #headers = new HeaderList();
  #isSynchronous = false;
  #isSent = false;
  /** @type {number | undefined} the size of a body that is still on its way */
  #uploading;
  #responseType = '';
  /** @type {string | undefined} */
  #overridingType;
  /** @type {XhrResponse | undefined} */
  #response;
  #timeout = 0;
  #sentAt = 0;
  /** @type {number | undefined} */
  #timeoutTask;
  /** @type {(() => void) | undefined} */
  #cancel;
  /** Counts the requests that were given up, since any listener may abort this one or open another. */
  #abandoned = 0;

  /** @param {any} window */
  constructor(window) {
    super(window);
    this.#window = window;
    this.upload = Upload.createImpl(window);
  }

  /**
   * @param {string} givenMethod
   * @param {string} givenUrl
   */
  open(givenMethod, givenUrl, isAsynchronous = true) {
    const method = normalizeMethod(givenMethod);
    const url = parseRequestUrl(this.#window, givenUrl);
    if (!method)
      this.#refuse(isToken(givenMethod) ? 'SecurityError' : 'SyntaxError', `'${givenMethod}' is not allowed.`);
    if (!url) this.#refuse('SyntaxError', `'${givenUrl}' is not a valid URL.`);
    this.#checkSynchronous(!isAsynchronous && (this.#timeout > 0 || this.#responseType !== ''));
    this.#stop();
    this.#target = { method, url };
    this.#headers = new HeaderList();
    this.#isSynchronous = !isAsynchronous;
    this.#response = this.#uploading = undefined;
    if (this.readyState !== OPENED) this.#enter(OPENED);
  }

  /**
   * @param {string} name
   * @param {string} givenValue
   */
  setRequestHeader(name, givenValue) {
    this.#checkOpened();
    const value = normalizeHeaderValue(givenValue);
    if (!isToken(name) || !isHeaderValue(value))
      this.#refuse('SyntaxError', `'${name}: ${value}' is not a valid header.`);
    if (!isForbiddenRequestHeader(name, value)) this.#headers.combine(name, value);
  }

  /** @param {unknown} content as the page gave it */
  send(content) {
    this.#checkOpened();
    const hasBody = content !== null && content !== undefined && !/^(GET|HEAD)$/.test(this.#target.method);
    const body = hasBody ? this.#extract(content) : null;
    const request = { ...this.#target, headers: this.#headers.sortAndCombine(), body };
    this.#isSent = true;
    if (this.#isSynchronous) {
      this.#sendSynchronously(request);
      return;
    }
    const isCurrent = this.#watch();
    this.#uploading = body?.length;
    fireProgress(this, 'loadstart');
    if (isCurrent() && body) fireProgress(this.upload, 'loadstart', 0, body.length);
    if (!isCurrent()) return;
    this.#sentAt = readClock();
    /** @type {import('./remote.js').Sink} */
    const sink = {
      head: (head) => this.#receiveHead(head),
      data: (bytes) => this.#receiveData(bytes),
      end: () => this.#finish(),
      fail: () => this.#fail('error'),
    };
    this.#cancel = startFetch(request, Latency.request, sink, this.#window._document._fetchSignal);
    this.#startTimeout();
  }

  abort() {
    if (this.#isSent) this.#fail('abort');
    if (this.readyState !== DONE) return;
    this.readyState = UNSENT;
    this.#response = undefined;
  }

  get timeout() {
    return this.#timeout;
  }

  set timeout(value) {
    this.#checkSynchronous(this.#isSynchronous);
    this.#timeout = value;
    if (this.#cancel) this.#startTimeout();
  }

  get responseType() {
    return this.#responseType;
  }

  set responseType(value) {
    this.#checkNotLoading();
    this.#checkSynchronous(this.#isSynchronous);
    this.#responseType = value;
  }

  /** @param {string} type */
  overrideMimeType(type) {
    this.#checkNotLoading();
    this.#overridingType = type;
  }

  get responseURL() {
    return this.#response?.head.url ?? '';
  }

  get status() {
    return this.#response?.head.status ?? 0;
  }

  get statusText() {
    return this.#response?.head.statusText ?? '';
  }

  /** @param {string} name */
  getResponseHeader(name) {
    return this.#response?.headers.get(name) ?? null;
  }

  getAllResponseHeaders() {
    /** @type {[string, string][]} */
    const headers = this.#response?.headers.sortAndCombine() ?? [];
    return headers.map(([name, value]) => `${name}: ${value}\r\n`).join('');
  }

  get response() {
    return this.#responseType === '' || this.#responseType === 'text' ? this.responseText : this.#object();
  }

  get responseText() {
    this.#checkResponseType('text');
    return this.#response?.text() ?? '';
  }

  get responseXML() {
    this.#checkResponseType('document');
    return this.#object();
  }

  #object() {
    return this.readyState === DONE && this.#response ? this.#response.object(this.#responseType) : null;
  }

  /** @param {unknown} content */
  #extract(content) {
    const isDocument = Document.is(content);
    const { bytes, type } = extractBody(isDocument ? fragmentSerialization(implForWrapper(content), {}) : content);
    const contentType = isDocument ? `${implForWrapper(content).contentType};charset=UTF-8` : type;
    if (contentType && !this.#headers.contains('content-type')) this.#headers.set('content-type', contentType);
    return bytes;
  }

  /** @param {import('./remote.js').Request} request */
  #sendSynchronously(request) {
    fetchAtOnce(request, {
      head: (head) => this.#startResponse(head),
      data: (bytes) => this.#response?.add(bytes),
      end() {},
      fail: () => {
        this.#response = undefined;
      },
    });
    if (this.#response) {
      this.#finish();
      return;
    }
    this.#stop();
    this.readyState = DONE;
    this.#refuse('NetworkError', `Failed to load '${request.url}'.`);
  }

  /** @param {import('./local.js').Head} head */
  #startResponse(head) {
    this.#response = new XhrResponse(realmOf(this.#window), head, this.#overridingType);
  }

  /** @param {import('./local.js').Head} head */
  #receiveHead(head) {
    const isCurrent = this.#watch();
    const size = this.#uploading;
    this.#uploading = undefined;
    if (size !== undefined)
      for (const type of ['progress', 'load', 'loadend']) fireProgress(this.upload, type, size, size);
    if (!isCurrent()) return;
    this.#startResponse(head);
    this.#enter(HEADERS_RECEIVED);
  }

  /** @param {Uint8Array} bytes */
  #receiveData(bytes) {
    const isCurrent = this.#watch();
    this.#response?.add(bytes);
    this.#enter(LOADING);
    if (isCurrent()) fireProgress(this, 'progress', this.#response?.size, this.#response?.expectedSize);
  }

  #finish() {
    const { size, expectedSize } = /** @type {XhrResponse} */ (this.#response);
    this.#stop();
    this.#enter(DONE);
    // DEVIATION(chromium): a listener that has aborted or reopened the request also cancels these.
    if (this.readyState !== DONE) return;
    fireProgress(this, 'load', size, expectedSize);
    fireProgress(this, 'loadend', size, expectedSize);
  }

  /** @param {'abort' | 'error' | 'timeout'} type */
  #fail(type) {
    const targets = this.#uploading === undefined ? [this] : [this.upload, this];
    this.#stop();
    this.#response = this.#uploading = undefined;
    this.#enter(DONE);
    for (const target of targets) {
      fireProgress(target, type);
      fireProgress(target, 'loadend');
    }
  }

  #startTimeout() {
    this.#clearTimeout();
    if (this.#timeout === 0) return;
    const expire = () => {
      this.#timeoutTask = undefined;
      this.#fail('timeout');
    };
    this.#timeoutTask = queueTask(TaskKind.network, expire, this.#sentAt + this.#timeout - readClock());
  }

  #clearTimeout() {
    if (this.#timeoutTask !== undefined) cancelTask(this.#timeoutTask);
    this.#timeoutTask = undefined;
  }

  #stop() {
    this.#cancel?.();
    this.#cancel = undefined;
    this.#clearTimeout();
    this.#isSent = false;
    this.#abandoned++;
  }

  #watch() {
    const abandoned = this.#abandoned;
    return () => this.#abandoned === abandoned;
  }

  /** @param {number} state */
  #enter(state) {
    this.readyState = state;
    fireAnEvent('readystatechange', this);
  }

  #checkOpened() {
    if (this.readyState !== OPENED || this.#isSent)
      this.#refuse('InvalidStateError', "The object's state must be OPENED.");
  }

  #checkNotLoading() {
    if (this.readyState >= LOADING) this.#refuse('InvalidStateError', 'The response has already begun to load.');
  }

  /** @param {boolean} isViolated */
  #checkSynchronous(isViolated) {
    if (isViolated && !this.#window._settings.isWorker)
      this.#refuse('InvalidAccessError', 'A synchronous request has no timeout and no response type.');
  }

  /** @param {string} type */
  #checkResponseType(type) {
    if (this.#responseType === '' || this.#responseType === type) return;
    this.#refuse('InvalidStateError', `The value is only accessible if 'responseType' is '' or '${type}'.`);
  }

  /**
   * @param {string} name
   * @param {string} message
   * @returns {never}
   */
  #refuse(name, message) {
    throw domException(this.#window, name, message);
  }
}

internal('living/helpers/create-event-accessor').createEventAccessor(XMLHttpRequest.prototype, 'readystatechange');

// jsdom's wrapper would turn URLSearchParams into a string, and so lose its media type.
extendInterface('XMLHttpRequest', ({ prototype }) => {
  defineMembers(prototype, {
    send(body = null) {
      implForWrapper(this).send(body);
    },
  });
});

module.exports = { XMLHttpRequest };
