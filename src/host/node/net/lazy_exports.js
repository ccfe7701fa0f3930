'use strict';

/**
 * Adds properties that come from a module which is loaded when the first of them is read.
 * @param {object} target
 * @param {string[]} names
 * @param {() => any} load
 */
function lazyExports(target, names, load) {
  /** @type {any} */
  let loaded;
  for (const name of names) {
    const set = (/** @type {unknown} */ value) => Object.defineProperty(target, name, { value, writable: true });
    const get = () => {
      loaded ??= load();
      return loaded[name];
    };
    Object.defineProperty(target, name, { get, set, enumerable: true, configurable: true });
  }
  return target;
}

exports.lazyExports = lazyExports;
