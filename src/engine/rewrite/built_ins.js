'use strict';
// Built-ins captured at load, for code that runs after the program has had a chance to replace them.

/**
 * Turns a method into a function that takes its receiver first.
 * @type {(method: Function) => any}
 */
const uncurry = Function.prototype.bind.bind(Function.prototype.call);

module.exports = {
  apply: Reflect.apply,
  defineProperty: Object.defineProperty,
  freeze: Object.freeze,
  getOwnPropertyDescriptor: Object.getOwnPropertyDescriptor,
  getPrototypeOf: Object.getPrototypeOf,
  hasOwn: Object.hasOwn,
  /** @type {(callee: Function, receiver: unknown, ...args: unknown[]) => (...args: any[]) => any} */
  bind: uncurry(Function.prototype.bind),
  /** @type {(prototype: object, value: unknown) => boolean} */
  isInPrototypeChain: uncurry(Object.prototype.isPrototypeOf),
  /** @type {(text: string, part: string, from?: number) => number} */
  indexOf: uncurry(String.prototype.indexOf),
  /** @type {(text: string, part: string, from?: number) => number} */
  lastIndexOf: uncurry(String.prototype.lastIndexOf),
  /** @type {(text: string, start: number, end?: number) => string} */
  slice: uncurry(String.prototype.slice),
  /** @type {(text: string, prefix: string) => boolean} */
  startsWith: uncurry(String.prototype.startsWith),
  /** @type {<K, V>(map: Map<K, V>, key: K) => V | undefined} */
  mapGet: uncurry(Map.prototype.get),
  /** @type {<K, V>(map: Map<K, V>, key: K, value: V) => void} */
  mapSet: uncurry(Map.prototype.set),
  /** @type {<K, V>(map: Map<K, V>, key: K) => void} */
  mapDelete: uncurry(Map.prototype.delete),
  /** @type {<K extends object, V>(map: WeakMap<K, V>, key: K) => V | undefined} */
  weakMapGet: uncurry(WeakMap.prototype.get),
  /** @type {<K extends object, V>(map: WeakMap<K, V>, key: K, value: V) => void} */
  weakMapSet: uncurry(WeakMap.prototype.set),
};
