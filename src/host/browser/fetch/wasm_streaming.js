'use strict';

// https://webassembly.github.io/spec/web-api/#streaming-modules. This is loaded into each realm that calls it.

const { Response } = require('./response.js');

/** @param {unknown} source */
async function bytesOf(source) {
  const given = await source;
  const response = /** @type {any} */ (given);
  if (!(given instanceof Response)) throw new TypeError('An argument must be provided, which must be a Response');
  if (response.headers.get('content-type')?.trim().toLowerCase() !== 'application/wasm') {
    throw new TypeError("Incorrect response MIME type. Expected 'application/wasm'.");
  }
  if (!response.ok) throw new TypeError('HTTP status code is not ok');
  return response.arrayBuffer();
}

/** @type {(method: string, source: unknown, rest: unknown[]) => Promise<unknown>} */
const withResponse = async (method, source, rest) =>
  Reflect.get(globalThis, 'WebAssembly')[method](await bytesOf(source), ...rest);

module.exports = { withResponse };
