'use strict';

const { catchSignal } = require('./children.native');
const { Watcher } = require('./watcher.js');

class Signal extends Watcher {
  signal = 0;
  /** @type {((signal: number) => void) | undefined} */
  onsignal;

  constructor() {
    super('SignalWrap');
  }

  /** @param {number} signal */
  start(signal) {
    this.signal = signal;
    const status = catchSignal(this.id, signal);
    this.setWatching(status === 0);
    return status;
  }

  onReady() {
    this.onsignal?.(this.signal);
  }
}

exports.Signal = Signal;
