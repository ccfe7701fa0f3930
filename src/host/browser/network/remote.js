'use strict';

// Requests to other servers, and their redirects.
// DEVIATION(gyre): there are no CORS checks, no cookies and no cache.

const { decode } = require('../../common/bytes.native');
const encodings = require('../../common/encodings.js');
const { internal } = require('../dom/jsdom.js');
const { isRemote, sitePathOf, siteResponse } = require('./local.js');
const { cancelRequest, startRequest, takeEvents } = require('./network.native');
const { parseHead } = require('./response_head.js');
const { page } = require('../window/realm.js');

const { parseURL, serializeURL, serializeURLOrigin } = internal('whatwg-url');

// The values of HttpEvent::Kind in src/world/http/http_client.h.
const EventKind = Object.freeze({ head: 0, data: 1, end: 2, failure: 3 });
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const BODY_HEADERS = new Set(['encoding', 'language', 'length', 'location', 'type'].map((name) => `content-${name}`));
const MOST_REDIRECTS = 20;
// kSiteFileMethod in ../tabs/packets.h.
const SITE_FILE = 'SITE FILE';

/**
 * @typedef {object} Request
 * @property {string} url
 * @property {string} method
 * @property {[name: string, value: string][]} headers with names in lower case
 * @property {Uint8Array | null} body
 * @property {string} [redirect] 'follow' unless it is 'manual' or 'error'
 */

/**
 * Gets `head`, any number of `data`, and `end`. `fail` may replace whatever is left of these.
 * @typedef {object} Sink
 * @property {(head: import('./local.js').Head) => void} head
 * @property {(bytes: Uint8Array) => void} data
 * @property {() => void} end
 * @property {(reason: string) => void} fail
 */

/** @type {Map<number, Exchange | SiteExchange>} */
const exchanges = new Map();

/** @param {ArrayBuffer} bytes */
const toText = (bytes) => decode(bytes, 0, bytes.byteLength, encodings.latin1);

/** @param {string} bytes of a header, which a URL must keep as they are */
const percentEncoded = (bytes) =>
  bytes.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);

/**
 * https://fetch.spec.whatwg.org/#http-redirect-fetch
 * @param {Request} request
 * @param {number} status
 * @param {object} location a parsed URL
 * @returns {Request}
 */
function redirected(request, status, location) {
  const dropsBody = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  const leavesOrigin = serializeURLOrigin(location) !== serializeURLOrigin(parseURL(request.url));
  const headers = request.headers.filter(
    ([name]) => !(dropsBody && BODY_HEADERS.has(name)) && !(leavesOrigin && name === 'authorization'),
  );
  return { ...request, url: serializeURL(location, true), headers, ...(dropsBody && { method: 'GET', body: null }) };
}

class Exchange {
  top = page.top;
  #request;
  #sink;
  #id = 0;
  #redirects = 0;

  /**
   * @param {Request} request
   * @param {Sink} sink
   */
  constructor(request, sink) {
    this.#request = request;
    this.#sink = sink;
    this.#send();
  }

  cancel() {
    if (exchanges.delete(this.#id)) cancelRequest(this.#id);
  }

  /**
   * @param {number} kind
   * @param {ArrayBuffer} bytes
   */
  receive(kind, bytes) {
    if (kind === EventKind.head) {
      this.#receiveHead(parseHead(toText(bytes)));
    } else if (kind === EventKind.data) {
      this.#sink.data(new Uint8Array(bytes));
    } else {
      exchanges.delete(this.#id);
      if (kind === EventKind.end) this.#sink.end();
      else this.#sink.fail(toText(bytes));
    }
  }

  #send() {
    const { method, url, headers, body } = this.#request;
    const sent = headers.filter(([name]) => name !== 'user-agent');
    // To libcurl, a colon with nothing after it means "leave this header out".
    const lines = [['user-agent', page.top.window._settings.userAgent], ...sent].map(([name, value]) =>
      Uint8Array.from(value === '' ? `${name};` : `${name}: ${value}`, (character) => character.charCodeAt(0)),
    );
    const needsLength = method === 'POST' || method === 'PUT';
    this.#id = startRequest(method, url, lines, body ?? (needsLength ? new Uint8Array() : null));
    exchanges.set(this.#id, this);
  }

  /** @param {ReturnType<typeof parseHead>} head */
  #receiveHead(head) {
    const request = this.#request;
    const location = head.headers.find(([name]) => name === 'location')?.[1];
    if (!REDIRECTS.has(head.status) || !location) {
      this.#sink.head({ ...head, url: request.url, redirected: this.#redirects > 0 });
      return;
    }
    this.cancel();
    const target = parseURL(percentEncoded(location), { baseURL: parseURL(request.url) });
    if (request.redirect === 'manual') {
      this.#sink.head({ url: request.url, status: 0, statusText: '', headers: [] });
      this.#sink.end();
    } else if (request.redirect === 'error' || target === null || !isRemote(serializeURL(target))) {
      this.#sink.fail(`the redirect to ${location} is not allowed`);
    } else if (++this.#redirects > MOST_REDIRECTS) {
      this.#sink.fail('too many redirects');
    } else {
      this.#request = redirected(request, head.status, target);
      this.#send();
    }
  }
}

/** A tab's request for a file of its site. */
class SiteExchange {
  top = page.top;
  #url;
  #respond;
  #id;
  #path = '';
  /** @type {ArrayBuffer | undefined} */
  #content;

  /**
   * @param {string} url
   * @param {(response: import('./local.js').Whole | string) => void} respond
   */
  constructor(url, respond) {
    this.#url = url;
    this.#respond = respond;
    this.#id = startRequest(SITE_FILE, sitePathOf(url), [], null);
    exchanges.set(this.#id, this);
  }

  cancel() {
    if (exchanges.delete(this.#id)) cancelRequest(this.#id);
  }

  /**
   * @param {number} kind
   * @param {ArrayBuffer} bytes
   */
  receive(kind, bytes) {
    if (kind === EventKind.head) {
      this.#path = toText(bytes);
    } else if (kind === EventKind.data) {
      if (this.#path) this.#content = bytes;
    } else {
      exchanges.delete(this.#id);
      this.#respond(kind === EventKind.end ? siteResponse(this.#url, this.#path, this.#content) : toText(bytes));
    }
  }
}

/** @param {boolean} blocks */
function receiveRemote(blocks) {
  const { top } = page;
  for (const [id, kind, bytes] of takeEvents(blocks)) {
    const exchange = exchanges.get(id);
    page.top = exchange?.top ?? top;
    exchange?.receive(kind, bytes);
  }
  page.top = top;
}

exports.Exchange = Exchange;
exports.SiteExchange = SiteExchange;
exports.receiveRemote = receiveRemote;
