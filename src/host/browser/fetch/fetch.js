'use strict';

// https://fetch.spec.whatwg.org/#fetch-method

const { Body, bodies } = require('./body.js');
const { Pipe } = require('./pipe.js');
const { Request, requestFields } = require('./request.js');
const { Response, STATUSES_WITHOUT_BODY, createResponse } = require('./response.js');
const services = require('./services');

/** @param {import('../network/local.js').Head} head */
function typeOf({ status, url }) {
  if (status === 0) return 'opaqueredirect';
  return services.isOnSite(url) || !url.startsWith('http') ? 'basic' : 'cors';
}

/**
 * @param {unknown} input
 * @param {unknown} [init]
 */
function fetch(input, init) {
  return new services.Promise((resolve, reject) => {
    const request = new Request(input, init);
    const { url, method, headers, redirect, givenSignal: signal } = requestFields.get(request);
    if (signal?.aborted) throw signal.reason;

    const pipe = new Pipe();
    let cancel = () => {};
    const forgetSignal = signal ? services.onAbort(signal, () => fail(signal.reason)) : () => {};
    pipe.cancel = () => {
      cancel();
      forgetSignal();
    };

    /** @param {unknown} reason */
    function fail(reason) {
      pipe.cancel();
      pipe.fail(reason);
      reject(reason);
    }

    /** @type {import('../network/remote.js').Sink} */
    const sink = {
      head(head) {
        const hasBody = method !== 'HEAD' && !STATUSES_WITHOUT_BODY.has(head.status);
        resolve(createResponse({ ...head, type: typeOf(head) }, hasBody ? new Body(pipe) : null));
      },
      data: (chunk) => pipe.data(chunk),
      end() {
        forgetSignal();
        pipe.end();
      },
      fail: () => fail(new TypeError('Failed to fetch')),
    };

    // DEVIATION(gyre): a request's stream is read to its end before anything is sent.
    /** @param {Uint8Array | null} body */
    function send(body) {
      if (!signal?.aborted) cancel = services.startFetch({ url, method, headers: [...headers], body, redirect }, sink);
    }
    const body = bodies.get(request);
    if (body) body.readAll(send, fail);
    else send(null);
  });
}

module.exports = { Request, Response, fetch };
