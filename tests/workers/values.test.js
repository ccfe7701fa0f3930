'use strict';

// Values take one of two forms between threads, by their size and kind. Both must give what V8's serializer gives.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { gyre } = require('../support/gyre.js');

function program() {
  const { Worker } = require('node:worker_threads');
  const { once } = require('node:events');
  const { deepStrictEqual } = require('node:assert');
  const { inspect } = require('node:util');
  const { deserialize, serialize } = require('node:v8');

  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const oneOf = (...choices) => choices[below(choices.length)];
  const text = () =>
    Array.from({ length: oneOf(0, 1, 2, 2, 3, 8, 255, 256, 257) }, () =>
      oneOf('a', 'b', 'é', '\0', '中', '\ud800'),
    ).join('');
  const key = () => oneOf('id', 'Aa', 'BB', '0', '7', '', '__proto__', 'toString', 'length2', text());
  const leaf = () =>
    oneOf(0, -0, 1.5, NaN, 2 ** 31, -(2 ** 31), below(1e6), undefined, null, true, false, text(), text());

  function value(depth) {
    const kind = depth === 0 ? 0 : below(30);
    if (kind < 10) return leaf();
    const items = Array.from({ length: oneOf(0, 1, 2, 3, 3, depth === 1 ? 40 : 4) }, () => value(depth - 1));
    if (kind < 19) return Object.fromEntries(items.map((item) => [key(), item]));
    if (kind < 27) return items;
    return oneOf(1n, [items, items], Object.assign([], { 1: 1 }), Object.assign([], { 1: 1, x: 2 }), new Map([items]));
  }

  const echo = "const { parentPort: p } = require('worker_threads'); p.on('message', (m) => p.postMessage(m))";
  const worker = new Worker(echo, { eval: true });
  (async () => {
    let checked = 0;
    for (; checked < 1500; checked++) {
      const sent = value(3);
      worker.postMessage(sent);
      const [received] = await once(worker, 'message');
      const expected = deserialize(serialize(sent));
      deepStrictEqual(received, expected);
      deepStrictEqual(inspect(received, { depth: 1 }), inspect(expected, { depth: 1 }));
    }
    console.log(checked);
    worker.terminate();
  })();
}

test('random values come back from a worker as they were sent', async () => {
  const { stdout, stderr, exit } = await gyre(['-e', `(${program})()`]);
  assert.deepEqual([stdout, stderr, exit], ['1500\n', '', 0]);
});
