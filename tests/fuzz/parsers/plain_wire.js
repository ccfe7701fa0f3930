'use strict';

// A message in the quick form between threads arrives as its structured clone, or is left to V8.

const assert = require('node:assert/strict');

const buffer = new ArrayBuffer(2048);
const { DOES_NOT_FIT, readPlain, writePlain } = require('../glue.js').loadGlue('host/common/threads/plain_wire.js', {
  '../bytes.native': { decode: (_view, start, end) => Buffer.from(buffer).toString('utf16le', start, end) },
  '../encodings.js': {},
  './post_office.native': { plainBuffer: () => buffer },
});

const LEAVES = [undefined, null, true, false, 0, -0, 1.5, 2 ** 31, -(2 ** 31), Number.NaN, Infinity, 1n];
const PIECES = ['a', 'Aa', 'BB', '0', '\0', 'é', '\ud800', '😀', 'x'.repeat(128)];

function value(random, depth) {
  const text = () => random.text(3, PIECES);
  const child = () => value(random, depth - 1);
  const kind = random.below(depth > 0 ? 5 : 2);
  if (kind < 2) return kind === 0 ? random.pick(LEAVES) : text();
  const name = () => (random.oneIn(4) ? random.pick(['__proto__', 'toString', '7']) : text());
  if (kind === 2) return Object.fromEntries(random.list(4, () => [name(), child()]));
  const list = random.list(5, child);
  if (random.oneIn(8)) delete list[random.below(3)];
  if (random.oneIn(8)) list.extra = child();
  return list;
}

exports.generate = (random) => value(random, 3);

exports.examine = (message) => {
  if (writePlain(message) !== DOES_NOT_FIT) assert.deepEqual(readPlain(), structuredClone(message));
};
