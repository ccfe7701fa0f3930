'use strict';

// Each window has hundreds of classes of its own, and a page uses a few. They are made on first use.

const { defineLazily } = require('../../../engine/realms.native');
const { internal } = require('./jsdom.js');

const generated = internal('living/interface-wrappers');
const { ctorRegistrySymbol, initCtorRegistry } = internal('idl/webidl2js-internals');

/** @type {Record<string, string>} globals that come with another one */
const ALIASES = { HTMLDocument: 'Document', WebKitCSSMatrix: 'DOMMatrix', webkitURL: 'URL' };
const NAMES = [...Object.keys(generated), ...Object.keys(ALIASES)];
const WINDOW = Symbol('window');

/** @type {Map<string, (Interface: any, window: any) => void>} */
const extensions = new Map();

/**
 * @param {object} target
 * @param {string} name
 * @param {unknown} value
 */
function defineValue(target, name, value) {
  Reflect.defineProperty(target, name, { value, writable: true, configurable: true });
}

/**
 * @param {any} registry
 * @param {string} name
 */
function install(registry, name) {
  if (name in ALIASES) return registry[ALIASES[name]];
  generated[name].install(registry[WINDOW], ['Window']);
  const Interface = registry[name];
  if (Interface.prototype && Object.getPrototypeOf(Interface.prototype) === Object.prototype) {
    Object.setPrototypeOf(Interface.prototype, registry['%Object.prototype%']);
  }
  extensions.get(name)?.(Interface, registry[WINDOW]);
  return Interface;
}

/** The prototype of jsdom's table of a window's classes. */
const missingInterfaces = Object.create(null);
for (const name of NAMES) {
  Object.defineProperty(missingInterfaces, name, {
    get() {
      return install(this, name);
    },
    set(Interface) {
      defineValue(this, name, Interface);
    },
  });
}

/** @param {any} window */
function installInterfaces(window) {
  const registry = Object.setPrototypeOf(initCtorRegistry(window), missingInterfaces);
  registry[WINDOW] = window;
  defineLazily(window, NAMES, (name) => registry[name]);
}

/**
 * jsdom's own class, whatever the page has done to the global of that name.
 * @param {any} window
 * @param {string} name
 */
const interfaceOf = (window, name) => window[ctorRegistrySymbol][name];

/**
 * Has `extend` called for the class of that name in each window.
 * @param {string} name
 * @param {(Interface: any, window: any) => void} extend
 */
function extendInterface(name, extend) {
  const earlier = extensions.get(name);
  extensions.set(name, (Interface, window) => {
    earlier?.(Interface, window);
    extend(Interface, window);
  });
}

module.exports = { extendInterface, installInterfaces, interfaceOf };
