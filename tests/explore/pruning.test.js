'use strict';

// Pruning must lose nothing. Nor may a random schedule, of which the unpruned search has many, find anything new.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { explore, outputsOf } = require('./support.js');

const [FIRST_SEED, LAST_SEED] = (process.env.SEEDS ?? '1-4').split('-').map(Number);

const SOURCES = {
  node: [
    (then, delay) => `setTimeout(${then}, ${delay})`,
    (then, delay) => `timer = setTimeout(${then}, ${delay})`,
    (then) => `setImmediate(${then})`,
    (then) => `process.nextTick(${then})`,
    (then) => `require('fs').stat('.', ${then})`,
    (then) => `clearTimeout(timer); setImmediate(${then})`,
  ],
  browser: [
    (then, delay) => `timer = setTimeout(${then}, ${delay})`,
    (then) => `setTimeout(${then})`,
    (then) => `requestAnimationFrame(${then})`,
    (then) =>
      `{ const name = String(++channels); new BroadcastChannel(name).onmessage = ${then}; new BroadcastChannel(name).postMessage(0); }`,
    (then) => `clearTimeout(timer); queueMicrotask(${then})`,
  ],
};
SOURCES.node10 = SOURCES.node;

/** A program with three callbacks, some of them set by others. */
function generate(host, seed) {
  let state = seed * 2654435761;
  const pick = (items) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return items[(state >>> 8) % items.length];
  };
  const names = [...'abc'];
  function statements(least) {
    let code = '';
    for (let count = least + pick([0, 0, 1]); count > 0 && names.length > 0; count--) {
      const callback = `() => { console.log('${names.shift()}'); ${statements(0)} }`;
      code += `${pick(SOURCES[host])(callback, pick([1, 2, 10, 10, 40, 130]))}; `;
    }
    return code;
  }
  return `let timer, channels = 0; ${statements(3)}`;
}

for (const host of Object.keys(SOURCES)) {
  test(`${host}: the pruned search finds what the unpruned one does`, async () => {
    for (
      let seed = FIRST_SEED;
      seed <= (host === 'browser' ? Math.ceil((FIRST_SEED + LAST_SEED) / 2) : LAST_SEED);
      seed++
    ) {
      const code = generate(host, seed);
      const pruned = await explore(['--runs', '2000', '--host', host, '-e', code]);
      const unpruned = await explore(['--host', host, '--no-pruning', '--runs', '120', '-e', code]);
      assert.ok(pruned.exhausted, code);
      const missed = outputsOf(unpruned).filter((output) => !outputsOf(pruned).includes(output));
      assert.deepEqual(missed, [], code);
      if (unpruned.exhausted) assert.deepEqual(outputsOf(pruned), outputsOf(unpruned), code);
    }
  });
}
