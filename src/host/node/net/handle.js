'use strict';

const { ownHandle } = require('../scheduling/handles.js');
const { Resource } = require('./resource.js');

// What sockets, children and signals share. Once it is closed, its id may not be given to a native.
class Handle extends Resource {
  id = -1;
  type = '';
  isOpen = true;
  isReferenced = true;
  /** @type {(() => void) | undefined} */
  afterClose;

  /**
   * @param {number} id
   * @param {string} type its name in `process.getActiveResourcesInfo`
   * @param {string} provider its name in async_hooks
   */
  own(id, type, provider) {
    this.id = id;
    this.type = type;
    this.begin(provider);
    ownHandle(id, this);
  }

  /** Tells the loop of `isReferenced`. */
  updateReference() {}
  /** Lets go of what the handle stands for, and asks for its Close task. */
  release() {}

  ref() {
    this.isReferenced = true;
    if (this.isOpen) this.updateReference();
  }

  unref() {
    this.isReferenced = false;
    if (this.isOpen) this.updateReference();
  }

  hasRef() {
    return this.isReferenced;
  }

  /** @param {() => void} [afterClose] */
  close(afterClose) {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.afterClose = afterClose;
    this.release();
  }

  onClose() {
    this.afterClose?.();
  }
}

exports.Handle = Handle;
