'use strict';

const { internal } = require('./jsdom.js');

/** What `document.cookie` uses of tough-cookie, which is loaded only then. */
class CookieJar {
  /** @type {any} */
  #jar;

  /** @param {unknown[]} args */
  getCookieStringSync(...args) {
    return this.#jar?.getCookieStringSync(...args) ?? '';
  }

  /** @param {unknown[]} args */
  setCookieSync(...args) {
    this.#jar ??= new (internal('tough-cookie').CookieJar)(null, { looseMode: true });
    this.#jar.setCookieSync(...args);
  }
}

module.exports = { CookieJar };
