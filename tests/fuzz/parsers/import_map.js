'use strict';

// An import map is refused whole or taken whole. A specifier gives a URL or a TypeError, and cannot climb out of a prefix.

const assert = require('node:assert/strict');
const { createImportMap } = require('../glue.js').loadGlue('host/browser/loading/import_map.js', {
  '../dom/jsdom.js': { internal: require },
});

class Refusal extends Error {}
const realm = { TypeError: Refusal, parseJson: JSON.parse };
const BASE = 'http://gyre.localhost/app/main.js';
const PIECES = ['/', '/', './', '../', 'a', 'app', 'lib/', '%2e', '\\', '?', '#', 'é', ' ', 'data:', 'http://b.test/'];

exports.generate = (random) => {
  const name = () => (random.oneIn(20) ? '__proto__' : random.text(3, PIECES));
  const odd = (make) => (random.oneIn(15) ? random.pick([null, 1, [], 'text', true]) : make());
  const object = (make) => odd(() => Object.fromEntries(random.list(3, () => [name(), make()])));
  const rules = () => object(() => odd(name));
  const text = JSON.stringify(odd(() => ({ imports: rules(), scopes: object(rules) })));
  return { text: random.oneIn(8) ? random.damage(text, PIECES) : text, specifiers: [name(), name(), name()] };
};

function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal || error instanceof SyntaxError) return error;
    throw error;
  }
}

exports.examine = ({ text, specifiers }) => {
  const [map, empty, prefixed] = [1, 2, 3].map(() => createImportMap(realm));
  const isRefused = attempt(() => map.add(text, BASE)) instanceof Error;
  prefixed.add('{"imports": {"pkg/": "/vendor/pkg/"}}', BASE);
  for (const specifier of specifiers) {
    const [url, unmapped] = [map, empty].map((each) => attempt(() => each.resolve(specifier, BASE)));
    assert.ok(url instanceof Refusal || URL.canParse(url));
    if (isRefused) assert.equal(`${url}`, `${unmapped}`);
    const inside = attempt(() => prefixed.resolve(`pkg/${specifier}`, BASE));
    assert.ok(inside instanceof Refusal || inside.startsWith('http://gyre.localhost/vendor/pkg/'));
  }
};
