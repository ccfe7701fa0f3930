'use strict';

// https://html.spec.whatwg.org/multipage/webappapis.html#import-maps

const { internal } = require('../dom/jsdom.js');

const { parseURL, serializeURL } = internal('whatwg-url');

/** @typedef {Map<string, string | undefined>} SpecifierMap an invalid address blocks its specifier */

/**
 * @param {string} text
 * @param {string} [base]
 * @returns {string | undefined}
 */
function resolveUrl(text, base) {
  const url = parseURL(text, { baseURL: base === undefined ? null : parseURL(base) });
  return url === null ? undefined : serializeURL(url);
}

/**
 * Nothing for a bare specifier.
 * @param {string} specifier
 * @param {string} base
 */
const resolveUrlLike = (specifier, base) => resolveUrl(specifier, /^\.{0,2}\//.test(specifier) ? base : undefined);

/**
 * The keys that are `name`, or a prefix of it that ends with a slash, longest first.
 * @param {Map<string, unknown>} map
 * @param {string} name
 */
function matchingKeys(map, name) {
  const keys = [...map.keys()].filter((key) => key === name || (key.endsWith('/') && name.startsWith(key)));
  return keys.sort((first, second) => second.length - first.length);
}

/** @param {import('../window/realm.js').Realm} realm */
function createImportMap(realm) {
  /** @type {SpecifierMap} */
  const imports = new Map();
  /** @type {Map<string, SpecifierMap>} */
  const scopes = new Map();

  /**
   * @param {any} value
   * @param {string} what
   */
  function entriesOf(value, what) {
    if (typeof value === 'object' && value !== null && !Array.isArray(value)) return Object.entries(value);
    throw new realm.TypeError(`Failed to parse import map: ${what} must be a JSON object.`);
  }

  /**
   * A rule from an earlier map stays.
   * @param {SpecifierMap} map
   * @param {[string, unknown][]} rules
   * @param {string} base
   */
  function merge(map, rules, base) {
    for (const [given, address] of rules) {
      const key = resolveUrlLike(given, base) ?? given;
      const url = typeof address === 'string' ? resolveUrlLike(address, base) : undefined;
      if (key !== '' && !map.has(key)) map.set(key, given.endsWith('/') && !url?.endsWith('/') ? undefined : url);
    }
  }

  return {
    /**
     * @param {string} text
     * @param {string} base
     */
    add(text, base) {
      const parsed = Object.fromEntries(entriesOf(realm.parseJson(text), 'the top level'));
      // Nothing is merged until all of it is known to be well formed.
      const scoped = entriesOf(parsed.scopes ?? {}, '"scopes"').map(([prefix, rules]) => ({
        url: resolveUrl(prefix, base),
        rules: entriesOf(rules, `the scope "${prefix}"`),
      }));
      merge(imports, entriesOf(parsed.imports ?? {}, '"imports"'), base);
      for (const { url, rules } of scoped) {
        if (url === undefined) continue;
        const scope = scopes.get(url) ?? new Map();
        scopes.set(url, scope);
        merge(scope, rules, base);
      }
    },

    /**
     * @param {string} specifier
     * @param {string} base
     */
    resolve(specifier, base) {
      const asUrl = resolveUrlLike(specifier, base);
      const name = asUrl ?? specifier;
      const maps = [...matchingKeys(scopes, base).map((prefix) => scopes.get(prefix) ?? imports), imports];
      for (const map of maps) {
        const [key] = matchingKeys(map, name);
        if (key === undefined) continue;
        const address = map.get(key);
        const url = key === name ? address : address && resolveUrl(name.slice(key.length), address);
        if (address && url?.startsWith(address)) return url;
        throw new realm.TypeError(`Failed to resolve module specifier "${specifier}". The import map blocks it.`);
      }
      if (asUrl !== undefined) return asUrl;
      throw new realm.TypeError(
        `Failed to resolve module specifier "${specifier}". Relative references must start with either "/", "./", or "../".`,
      );
    },
  };
}

module.exports = { createImportMap };
