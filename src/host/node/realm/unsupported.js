'use strict';

/**
 * @param {string} name
 * @returns {{ (...args: unknown[]): never, new (...args: unknown[]): never }} throws when called or constructed
 */
function unsupported(name) {
  function standIn() {
    const error = Object.assign(new Error(`${name} is not supported by gyre`), { code: 'ERR_GYRE_UNSUPPORTED' });
    Error.captureStackTrace(error, standIn);
    throw error;
  }
  return /** @type {any} */ (standIn);
}

/**
 * @param {string} owner
 * @param {string[]} names
 */
const unsupportedMembers = (owner, names) =>
  Object.fromEntries(names.map((name) => [name, unsupported(`${owner}.${name}`)]));

/**
 * @param {string} name
 * @param {import('./shapes.generated').Shape} shape
 * @returns {unknown}
 */
function standInFor(name, shape) {
  if (typeof shape !== 'object' || shape === null) return shape;
  const standIn = { function: () => unsupported(name), object: () => ({}), array: () => [] }[shape.kind]();
  for (const [key, member] of Object.entries(shape.members)) {
    Object.defineProperty(standIn, key, {
      value: standInFor(`${name}.${key}`, member),
      writable: true,
      enumerable: true,
      configurable: true,
    });
  }
  return standIn;
}

/** @param {string} id one of ./unsupported_modules.js */
function unsupportedModule(id) {
  return standInFor(`node:${id}`, require('./shapes.generated').shapes[id]);
}

/**
 * A binding that gyre lacks: whatever the library takes from it throws when it is called.
 * @param {string} name
 * @param {Record<string | symbol, unknown>} [supported]
 */
function unsupportedBinding(name, supported = {}) {
  return new Proxy(supported, { get: (_, member) => supported[member] ?? unsupported(`${name}.${String(member)}`) });
}

module.exports = { unsupported, unsupportedBinding, unsupportedMembers, unsupportedModule };
