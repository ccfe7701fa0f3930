'use strict';

const { referenceHandle } = require('../scheduling/scheduler.native');
const { closeHandle, openHandle } = require('./children.native');
const { Handle } = require('../net/handle.js');

// A handle for a child or a signal. It keeps the loop alive only while it watches one.
class Watcher extends Handle {
  isWatching = false;

  /** @param {string} type */
  constructor(type) {
    super();
    this.own(openHandle(), type, type.toUpperCase());
  }

  /** @param {boolean} isWatching */
  setWatching(isWatching) {
    this.isWatching = isWatching;
    this.updateReference();
  }

  updateReference() {
    referenceHandle(this.id, this.isReferenced && this.isWatching);
  }

  release() {
    closeHandle(this.id);
  }
}

exports.Watcher = Watcher;
