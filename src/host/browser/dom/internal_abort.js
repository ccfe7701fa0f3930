'use strict';

// As much of AbortController as jsdom uses to cancel its own loading. A page never sees it.

class InternalAbortSignal {
  aborted = false;
  /** @type {unknown} */
  reason;
  /** @type {Set<(event: { target: InternalAbortSignal }) => void>} */
  listeners = new Set();

  /** @type {(type: 'abort', listener: () => void) => void} */
  addEventListener = (_type, listener) => this.listeners.add(listener);
  /** @type {(type: 'abort', listener: () => void) => void} */
  removeEventListener = (_type, listener) => this.listeners.delete(listener);

  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }
}

class InternalAbortController {
  signal = new InternalAbortSignal();

  /** @param {unknown} reason */
  abort(reason = new Error('Loading was stopped')) {
    const { signal } = this;
    if (signal.aborted) return;
    Object.assign(signal, { aborted: true, reason });
    for (const listener of signal.listeners) listener({ target: signal });
    signal.listeners.clear();
  }
}

exports.InternalAbortController = InternalAbortController;
exports.InternalAbortSignal = InternalAbortSignal;
