'use strict';

const url = require('../../common/url.native');

const urlComponents = new Uint32Array(9);
// Positions in `urlComponents`, and parts for `url.update`.
const [HOST_START, HOST_END] = [2, 3];
const [HOSTNAME, USERNAME, PASSWORD, SEARCH, HASH] = [2, 4, 5, 7, 8];

// Characters that the URL parser would drop or give a meaning, and those that Node escapes besides.
const SPECIAL_IN_PATHS = /[\0-\x20"#%?[\\\]^|~]/g;

/** @type {(input: string, base: string | undefined, raise: boolean) => string | undefined} */
function parse(input, base, raise) {
  const href = url.parse(input, base, urlComponents);
  if (href === undefined && raise) throw new (require('internal/errors').codes.ERR_INVALID_URL)(input, base);
  return href;
}

/** @type {(href: string, part: number, value: string) => string | false} */
const update = (href, part, value) => url.update(href, part, value, urlComponents) ?? false;

/** @param {string} href the last one parsed */
const hostnameOf = (href) => href.slice(urlComponents[HOST_START], urlComponents[HOST_END]).replace(/^@/, '');

/** @param {string} domain */
function domainToASCII(domain) {
  const href = update('ws://x', HOSTNAME, domain);
  return href === false ? '' : hostnameOf(href);
}

module.exports = {
  urlComponents,
  parse,
  update,
  domainToASCII,
  getOrigin: url.origin,
  /** @param {string} domain */
  domainToUnicode: (domain) => url.idnaToUnicode(domainToASCII(domain)),
  /** @type {(input: string, base?: string) => boolean} */
  canParse: (input, base) => parse(input, base, false) !== undefined,

  /** @type {(path: string, isWindows: boolean, host?: string) => string | undefined} */
  pathToFileURL(path, isWindows, host) {
    const escaped = path.replace(SPECIAL_IN_PATHS, (character) =>
      isWindows && character === '\\' ? '/' : `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
    );
    return parse(`file://${host ?? ''}${escaped.startsWith('/') ? '' : '/'}${escaped}`, undefined, true);
  },

  /** @type {(href: string, fragment: boolean, unicode: boolean, search: boolean, auth: boolean) => string} */
  format(href, fragment, unicode, search, auth) {
    const dropped = [...(fragment ? [] : [HASH]), ...(search ? [] : [SEARCH]), ...(auth ? [] : [USERNAME, PASSWORD])];
    const kept = dropped.reduce((current, part) => update(current, part, '') || current, href);
    if (!unicode) return kept;
    parse(kept, undefined, true);
    const hostname = hostnameOf(kept);
    const end = urlComponents[HOST_END];
    return kept.slice(0, end - hostname.length) + url.idnaToUnicode(hostname) + kept.slice(end);
  },
};
