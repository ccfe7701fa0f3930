'use strict';

// https://fetch.spec.whatwg.org/#request-class

const { Body, bodies, completeInterface } = require('./body.js');
const services = require('./services');

const DEFAULTS = Object.freeze({
  method: 'GET',
  cache: 'default',
  credentials: 'same-origin',
  integrity: '',
  keepalive: false,
  mode: 'cors',
  redirect: 'follow',
  referrer: 'about:client',
  referrerPolicy: '',
});

/** @type {WeakMap<object, any>} */
const fields = new WeakMap();

/** @param {string} text */
function parseUrl(text) {
  const url = services.parseUrl(text);
  if (url === undefined) throw new TypeError(`Failed to parse URL from ${text}`);
  if (/^https?:\/\/[^/]*@/.test(url)) throw new TypeError(`A request's URL cannot include credentials: ${text}`);
  return url;
}

/** @param {unknown} given */
function follow(given) {
  const AbortSignal = services.interfaceNamed('AbortSignal');
  return AbortSignal.any(given ? [given] : []);
}

class Request {
  /**
   * @param {any} input
   * @param {any} [options]
   */
  constructor(input, options) {
    const init = options ?? {};
    const source = fields.get(input) ?? { ...DEFAULTS, url: parseUrl(`${input}`) };
    const own = { ...source, destination: '' };
    for (const name of Object.keys(DEFAULTS)) if (init[name] !== undefined) own[name] = init[name];
    const method = `${own.method}`;
    own.method = services.normalizeMethod(method);
    if (own.method === undefined) throw new TypeError(`'${method}' is not a valid HTTP method.`);
    own.headers = services.createHeaders(init.headers ?? source.headers, 'request');
    own.givenSignal = init.signal === undefined ? source.givenSignal : init.signal;
    own.signal = undefined;

    const hasOwnBody = init.body !== undefined && init.body !== null;
    if ((hasOwnBody || bodies.get(input)) && /^(GET|HEAD)$/.test(own.method)) {
      throw new TypeError('Request with GET/HEAD method cannot have body.');
    }
    fields.set(this, own);
    bodies.set(this, hasOwnBody ? Body.from(init.body, own.headers) : (bodies.get(input)?.move() ?? null));
  }

  // Made late, since the given signal keeps each of its followers alive.
  get signal() {
    const own = fields.get(this);
    own.signal ??= follow(own.givenSignal);
    return own.signal;
  }

  clone() {
    const own = fields.get(this);
    const copy = new Request(own.url, { ...own, signal: own.givenSignal });
    bodies.set(copy, bodies.get(this)?.clone() ?? null);
    return copy;
  }
}

completeInterface(Request, fields, [...Object.keys(DEFAULTS), 'destination', 'headers', 'url']);

exports.Request = Request;
exports.requestFields = fields;
