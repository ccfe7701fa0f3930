'use strict';

// fs.opendir. The folder is listed when it is opened; later calls still take their trip through the pool.

const { orThrow } = require('./file_error.js');
const { inEncoding } = require('./file_names.js');
const { perform } = require('./perform.js');

/** @typedef {import('./perform.js').Manner} Manner */

class DirHandle {
  #names;
  #types;
  #taken = 0;

  /** @param {import('./files.native').Listing} listing */
  constructor([, names, types]) {
    this.#names = names;
    this.#types = types;
  }

  /** @type {(encoding: string | undefined, count: number, manner: Manner) => unknown} names and types by turns */
  read(encoding, count, manner) {
    return perform(manner, 'doNothing', [], () => {
      const first = this.#taken;
      const names = this.#names.slice(first, first + count);
      this.#taken += names.length;
      const decode = (/** @type {string} */ name) => {
        const bytes = inEncoding(name, 'buffer');
        return encoding === 'buffer' ? bytes : bytes.toString(encoding ?? 'utf8');
      };
      return names.length === 0 ? null : names.flatMap((name, index) => [decode(name), this.#types[first + index]]);
    });
  }

  /** @param {Manner} manner */
  close(manner) {
    perform(manner, 'doNothing', [], () => undefined);
  }
}

/** @type {(path: string | Uint8Array, encoding?: string, manner?: Manner) => DirHandle} */
const opendir = (path, _encoding, manner) =>
  perform(manner, 'list', [path, false, false], ([status, , listings]) => {
    orThrow(status, 'opendir', path);
    return new DirHandle(listings[0]);
  });

module.exports = { DirHandle, opendir, opendirSync: opendir };
