'use strict';

const { addImmediate, cancelImmediate, referenceImmediate } = require('./scheduler.native');
const { captureScope, endScope, enterLastTime, leaveScope } = require('./async_scope.js');
const { validateFunction } = require('internal/validators');

const { apply } = Reflect;

const NO_ID = -1;

/** @type {(Immediate | undefined)[]} indexed by the loop's ids */
const immediates = [undefined];

// Packages read the underscored names that Node has too.
class Immediate {
  /**
   * @param {Function} callback
   * @param {unknown[] | undefined} args
   */
  constructor(callback, args) {
    const id = addImmediate();
    /** @type {Function | undefined} */
    this._onImmediate = callback;
    this._argv = args;
    this._id = id;
    this._referenced = true;
    immediates[id] = this;
    this._scope = captureScope('Immediate', this);
  }

  get _destroyed() {
    return this._id === NO_ID;
  }

  ref() {
    return setReferenced(this, true);
  }

  unref() {
    return setReferenced(this, false);
  }

  hasRef() {
    return this._id !== NO_ID && this._referenced;
  }

  [Symbol.dispose]() {
    clearImmediate(this);
  }
}

/**
 * @param {Immediate} immediate
 * @param {boolean} referenced
 */
function setReferenced(immediate, referenced) {
  immediate._referenced = referenced;
  if (immediate._id !== NO_ID) referenceImmediate(immediate._id, referenced);
  return immediate;
}

/** @param {Immediate} immediate one whose id the loop has taken back, or is about to */
function retire(immediate) {
  immediates[immediate._id] = undefined;
  immediate._id = NO_ID;
  immediate._scope = undefined;
}

/** @param {number} id */
function runImmediate(id) {
  const immediate = /** @type {any} */ (immediates[id]);
  const { _argv: args, _scope: scope } = immediate;
  retire(immediate);
  enterLastTime(scope);
  if (args === undefined) immediate._onImmediate();
  else if (args.length === 1) immediate._onImmediate(args[0]);
  else if (args.length === 2) immediate._onImmediate(args[0], args[1]);
  else apply(immediate._onImmediate, immediate, args);
  immediate._onImmediate = immediate._argv = undefined;
  leaveScope(scope);
}

/**
 * @param {Function} callback
 * @param {unknown[]} args
 */
function setImmediate(callback, ...args) {
  if (typeof callback !== 'function') validateFunction(callback, 'callback');
  return new Immediate(callback, args.length > 0 ? args : undefined);
}

/** @param {unknown} immediate */
function clearImmediate(immediate) {
  if (!(immediate instanceof Immediate) || immediate._id === NO_ID) return;
  const { _id: id, _scope: scope } = immediate;
  retire(immediate);
  cancelImmediate(id);
  endScope(scope);
  immediate._onImmediate = immediate._argv = undefined;
}

const referencedImmediates = () => immediates.filter((immediate) => immediate?.hasRef());

module.exports = { Immediate, clearImmediate, referencedImmediates, runImmediate, setImmediate };
