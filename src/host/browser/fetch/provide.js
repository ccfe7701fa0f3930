'use strict';

// The glue's side of ./services.d.ts, and the parts of other interfaces that go with fetch.

const { defineMembers, implForWrapper } = require('../dom/idl.js');
const { extendInterface, interfaceOf } = require('../dom/interfaces.js');
const { internal } = require('../dom/jsdom.js');
const { randomUUID } = require('../dom/platform.js');
const { SITE_ORIGIN, isOnSite } = require('../network/local.js');
const { addResource, removeResource } = require('../network/memory_resources.native');
const { extractBody, normalizeMethod, parseRequestUrl } = require('../network/request_parts.js');
const { Latency, startFetch } = require('../network/transport.js');
const { TaskKind, expectTask, queueTask } = require('../scheduling/tasks.js');
const { realmOf } = require('../window/realm.js');

const AbortSignal = internal('idl/AbortSignal');
const Blob = internal('idl/Blob');
const { utf8Decode } = internal('living/helpers/encoding');

/** @param {import('../window/realm.js').Realm} realm */
function createFetchServices(realm) {
  const { window } = realm;
  return {
    Promise: realm.Promise,
    parseJson: realm.parseJson,
    extractBody,
    isOnSite,
    normalizeMethod,
    /** @type {(bytes: Uint8Array) => string} */
    utf8Decode,
    /** @param {string} name */
    interfaceNamed: (name) => interfaceOf(window, name),
    /** @param {string} name */
    unsupported: (name) => realm.unsupported(name),
    /** @param {string} text */
    parseUrl: (text) => parseRequestUrl(window, text),

    /** @param {() => void} steps */
    queueNetworkTask(steps) {
      queueTask(TaskKind.network, () => realm.isDestroyed || steps());
    },

    /**
     * @param {import('../network/remote.js').Request} request
     * @param {import('../network/remote.js').Sink} sink
     * @returns {() => void} cancels it
     */
    startFetch: (request, sink) => startFetch(request, Latency.request, sink, window._document._fetchSignal),

    /**
     * @param {unknown} init
     * @param {'request' | 'response' | 'immutable'} guard
     * @returns {any}
     */
    createHeaders(init, guard) {
      const Headers = interfaceOf(window, 'Headers');
      const headers = new Headers();
      const own = implForWrapper(headers);
      own.guard = guard === 'immutable' ? 'none' : guard;
      try {
        for (const [name, value] of new Headers(init)) own.append(name, value);
      } catch (error) {
        throw error instanceof TypeError ? new realm.TypeError(`Invalid header: ${error.message}`) : error;
      }
      own.guard = guard;
      return headers;
    },

    /**
     * Runs `steps` before the signal's listeners.
     * @param {unknown} signal
     * @param {() => void} steps
     * @returns {() => void} takes them back
     */
    onAbort(signal, steps) {
      const own = AbortSignal.convert(window, signal);
      own._addAlgorithm(steps);
      return () => own._removeAlgorithm(steps);
    },
  };
}

extendInterface('URL', (URL, window) => {
  defineMembers(URL, {
    /** @param {unknown} object */
    createObjectURL(object) {
      const { type, _bytes } = Blob.convert(window, object);
      const url = `blob:${SITE_ORIGIN}/${randomUUID()}`;
      addResource(url, type, _bytes);
      return url;
    },
    /** @param {unknown} url */
    revokeObjectURL(url) {
      if (`${url}`.startsWith('blob:')) removeResource(`${url}`);
    },
  });
});

extendInterface('Blob', ({ prototype }, window) => {
  // In Chromium the bytes come from another process, and jsdom has them at once.
  for (const name of ['arrayBuffer', 'bytes', 'text']) {
    const read = prototype[name];
    prototype[name] = function () {
      const { promise, resolve } = realmOf(window).Promise.withResolvers();
      expectTask(TaskKind.network, Latency.subresource, () => resolve(read.call(this)));
      return promise;
    };
  }
  defineMembers(prototype, {
    stream() {
      return new (realmOf(window).load('host/browser/fetch/response').Response)(this).body;
    },
  });
});

module.exports = { createFetchServices };
