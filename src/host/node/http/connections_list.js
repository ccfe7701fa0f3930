'use strict';

const { progress } = require('./parser.native');

/** @typedef {{ native: import('./parser.native').Parser }} Parser */

// A server's connections, each known by its parser. The server asks which are idle, and which are too slow.
class ConnectionsList {
  /** @type {Set<Parser>} */
  parsers = new Set();
  /** @type {WeakSet<Parser>} */
  #reported = new WeakSet();

  /** @param {Parser} parser */
  add(parser) {
    this.parsers.add(parser);
    this.#reported.delete(parser);
  }

  all() {
    return [...this.parsers];
  }

  idle() {
    return this.all().filter((parser) => !progress(parser.native)?.[2]);
  }

  active() {
    return this.all().filter((parser) => progress(parser.native) !== undefined && !this.#reported.has(parser));
  }

  /** @type {(headTimeout: number, requestTimeout: number) => Parser[]} zero means no limit */
  expired(headTimeout, requestTimeout) {
    const expired = this.active().filter((parser) => {
      const [age = 0, hasHead] = progress(parser.native) ?? [];
      return (!hasHead && headTimeout > 0 && age > headTimeout) || (requestTimeout > 0 && age > requestTimeout);
    });
    for (const parser of expired) this.#reported.add(parser);
    return expired;
  }
}

exports.ConnectionsList = ConnectionsList;
