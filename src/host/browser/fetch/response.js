'use strict';

// https://fetch.spec.whatwg.org/#response-class

const { Body, bodies, completeInterface } = require('./body.js');
const services = require('./services');

const STATUSES_WITHOUT_BODY = new Set([0, 204, 205, 304]);
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
const DEFAULTS = Object.freeze({ type: 'default', url: '', redirected: false, status: 200, statusText: '' });

/** @type {WeakMap<object, any>} */
const fields = new WeakMap();

/**
 * A response that the page may not change.
 * @param {{ headers?: unknown, [field: string]: unknown }} given
 * @param {Body | null} body
 */
function createResponse(given, body) {
  const response = Object.create(Response.prototype);
  fields.set(response, { ...DEFAULTS, ...given, headers: services.createHeaders(given.headers, 'immutable') });
  bodies.set(response, body);
  return response;
}

class Response {
  /**
   * @param {unknown} body
   * @param {any} [init]
   */
  constructor(body = null, init = undefined) {
    const status = (init?.status ?? DEFAULTS.status) & 0xffff;
    if (status < 200 || status > 599) throw new RangeError(`The status ${status} is outside the range [200, 599].`);
    if (body !== null && STATUSES_WITHOUT_BODY.has(status))
      throw new TypeError(`A ${status} response cannot have a body.`);
    const headers = services.createHeaders(init?.headers, 'response');
    fields.set(this, { ...DEFAULTS, status, statusText: `${init?.statusText ?? ''}`, headers });
    bodies.set(this, body === null ? null : Body.from(body, headers));
  }

  static error() {
    return createResponse({ type: 'error', status: 0 }, null);
  }

  /**
   * @param {unknown} data
   * @param {any} [init]
   */
  static json(data, init) {
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('The data is not JSON serializable');
    const headers = services.createHeaders(init?.headers, 'response');
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(text, { status: init?.status, statusText: init?.statusText, headers });
  }

  /** @param {unknown} url */
  static redirect(url, status = 302) {
    const location = services.parseUrl(`${url}`);
    if (location === undefined) throw new TypeError(`Failed to parse URL from ${url}`);
    if (!REDIRECT_STATUSES.has(status)) throw new RangeError('Invalid status code');
    return createResponse({ status, headers: { location } }, null);
  }

  get ok() {
    const { status } = fields.get(this);
    return status >= 200 && status < 300;
  }

  clone() {
    const own = fields.get(this);
    const copy = createResponse(own, bodies.get(this)?.clone() ?? null);
    if (own.type === 'default') fields.get(copy).headers = services.createHeaders(own.headers, 'response');
    return copy;
  }
}

completeInterface(Response, fields, [...Object.keys(DEFAULTS), 'headers']);

exports.Response = Response;
exports.STATUSES_WITHOUT_BODY = STATUSES_WITHOUT_BODY;
exports.createResponse = createResponse;
