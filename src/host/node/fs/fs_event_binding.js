'use strict';

// fs.watch

const watches = require('./watches.native');
const { Buffer } = require('buffer');
const { captureScope, endScope, enterScope, leaveScope } = require('../scheduling/async_scope.js');
const { ownHandle } = require('../scheduling/handles.js');
const { referenceHandle } = require('../scheduling/scheduler.native');

/** @type {Map<number, FSEvent>} */
const watchers = new Map();
/** @type {Set<FSEvent>} */
const referenced = new Set();
let nextKey = 0;

const [queue, handle] = watches.createQueue();
ownHandle(handle, {
  type: 'FSEventWrap',
  scope: undefined,
  hasRef: () => referenced.size > 0,
  onReady() {
    const [key, isRename, name] = watches.takeChange(queue);
    watchers.get(key)?.report(isRename, name);
  },
});

class FSEvent {
  #key = nextKey++;
  #watch = -1;
  #ownName = '';
  /** @type {string | undefined} */
  #encoding;
  /** @type {unknown} */
  #scope;
  /** @type {(status: number, event: string, name: unknown) => void} */
  onchange = () => {};

  get initialized() {
    return watchers.has(this.#key);
  }

  /** @type {(path: string | Uint8Array, persistent: boolean, recursive: boolean, encoding?: string) => number} */
  start(path, persistent, _recursive, encoding) {
    this.#watch = watches.watch(queue, path, this.#key);
    if (this.#watch < 0) return this.#watch;
    this.#ownName = require('path').basename(Buffer.from(path).toString());
    this.#encoding = encoding;
    this.#scope = captureScope('FSEVENTWRAP', this);
    watchers.set(this.#key, this);
    if (persistent) this.ref();
    return 0;
  }

  /** @type {(isRename: boolean, name: number[]) => void} */
  report(isRename, name) {
    const bytes = Buffer.from(name.length > 0 ? name : this.#ownName);
    enterScope(this.#scope);
    this.onchange(
      0,
      isRename ? 'rename' : 'change',
      this.#encoding === 'buffer' ? bytes : bytes.toString(this.#encoding ?? 'utf8'),
    );
    leaveScope(this.#scope);
  }

  ref() {
    if (this.initialized) referenced.add(this);
    referenceHandle(handle, referenced.size > 0);
  }

  unref() {
    referenced.delete(this);
    referenceHandle(handle, referenced.size > 0);
  }

  close() {
    if (!watchers.delete(this.#key)) return;
    watches.unwatch(queue, this.#watch);
    this.unref();
    endScope(this.#scope);
  }
}

module.exports = { FSEvent };
