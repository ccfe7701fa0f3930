'use strict';

// Whole responses for scripts, style sheets, frames and images. The promises are the glue's own.

const { internal } = require('../dom/jsdom.js');
const { TaskKind, queueTask } = require('../scheduling/tasks.js');
const { Latency, fetchAtOnce, startFetch } = require('./transport.js');

const { concatTypedArrays } = internal('living/helpers/binary-data');
const { utf8Decode } = internal('living/helpers/encoding');
const { getBOMEncoding, labelToName, legacyHookDecode } = internal('@exodus/bytes/encoding.js');
const { MIMEType } = internal('whatwg-mimetype');

/** @typedef {import('../dom/internal_abort.js').InternalAbortSignal} Signal */
/** @typedef {{ url: string, ok: boolean, status: number, headers: Record<string, string>, body: Uint8Array }} Response */

/**
 * @param {(response: Response) => void} receive
 * @param {(reason: string) => void} fail
 * @returns {import('./remote.js').Sink}
 */
function collecting(receive, fail) {
  /** @type {import('./local.js').Head} */
  let head;
  /** @type {Uint8Array[]} */
  const chunks = [];
  return {
    head(received) {
      head = received;
    },
    data: (bytes) => chunks.push(bytes),
    end() {
      const ok = head.status >= 200 && head.status < 300;
      receive({ ...head, ok, headers: Object.fromEntries(head.headers), body: concatTypedArrays(chunks) });
    },
    fail,
  };
}

/**
 * Rejects on a network error.
 * @param {{ url: string, signal: Signal, element?: any }} request as jsdom makes it
 * @returns {Promise<Response>}
 */
function fetchWhole({ url, signal, element }) {
  const target = url === 'about:srcdoc' ? srcdocUrl(element) : url;
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    /** @type {<T>(settle: (outcome: T) => void) => (outcome: T) => void} */
    const ending = (settle) => (outcome) => {
      signal.removeEventListener('abort', abort);
      settle(outcome);
    };
    const sink = collecting(
      ending(resolve),
      ending((reason) => reject(new Error(reason))),
    );
    startFetch({ url: target, method: 'GET', headers: [], body: null }, Latency.subresource, sink, signal);
    signal.addEventListener('abort', abort);
  });
}

/** @param {any} frame */
function srcdocUrl(frame) {
  const markup = frame?.getAttributeNS(null, 'srcdoc') ?? '';
  return `data:text/html;charset=utf-8,${encodeURIComponent(markup.toWellFormed())}`;
}

/**
 * A byte order mark wins over the media type, and that over the fallback.
 * @param {Uint8Array} bytes
 * @param {any} mediaType parsed, or null
 * @param {string} fallbackEncoding
 * @returns {string}
 */
function decodeText(bytes, mediaType, fallbackEncoding) {
  const declared = labelToName(mediaType?.parameters.get('charset') ?? '');
  const encoding = getBOMEncoding(bytes) ?? declared ?? labelToName(fallbackEncoding) ?? 'UTF-8';
  return encoding.toUpperCase() === 'UTF-8' ? utf8Decode(bytes) : legacyHookDecode(bytes, encoding);
}

/**
 * Gives nothing unless the status is a success.
 * @param {string} url
 * @param {string} fallbackEncoding
 * @param {Signal} signal
 */
async function fetchText(url, fallbackEncoding, signal) {
  return textOf(await fetchWhole({ url, signal }).catch(() => undefined), fallbackEncoding);
}

/** @param {string} url */
function fetchTextAtOnce(url) {
  /** @type {Response | undefined} */
  let response;
  const receive = (/** @type {Response} */ whole) => {
    response = whole;
  };
  fetchAtOnce(
    { url, method: 'GET', headers: [], body: null },
    collecting(receive, () => {}),
  );
  return textOf(response, 'UTF-8');
}

/**
 * @param {Response | undefined} response
 * @param {string} fallbackEncoding
 */
function textOf(response, fallbackEncoding) {
  if (!response?.ok) return undefined;
  const type = MIMEType.parse(response.headers['content-type'] ?? '');
  return {
    url: response.url,
    mediaType: `${type?.essence ?? ''}`,
    text: decodeText(response.body, type, fallbackEncoding),
  };
}

/**
 * Chromium looks at whether a document has loaded in a task after the last script or image, not at once.
 * @param {any} document
 * @returns {() => void} ends the delay
 */
function delayLoadEvent(document) {
  const end = document._delayLoadEvent();
  return () => queueTask(TaskKind.document, end);
}

module.exports = { decodeText, delayLoadEvent, fetchText, fetchTextAtOnce, fetchWhole };
