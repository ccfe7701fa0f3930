'use strict';

// What a trace calls guaranteed, no schedule may contradict. GYRE_SEEDS sets how many programs are tried on each host.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { gyre } = require('../support/gyre.js');
const { explain } = require('./support.js');

const SEEDS = Number(process.env.GYRE_SEEDS ?? 10);
const FIRST_SEED = Number(process.env.GYRE_FIRST_SEED ?? 1);

const EVERYWHERE = [
  'setTimeout(F)',
  'setTimeout(F)',
  'setTimeout(F, 2)',
  'setTimeout(F, 10)',
  'queueMicrotask(F)',
  'twice(F, 3)',
  'post(F)',
];
const IN_NODE = [
  ...EVERYWHERE,
  'setImmediate(F)',
  'setImmediate(F)',
  'process.nextTick(F)',
  'require("fs").stat(".", F)',
  'setTimeout(F, 5).unref()',
];
const CALLS = {
  node: IN_NODE,
  node10: IN_NODE,
  browser: [
    ...EVERYWHERE,
    'requestAnimationFrame(F)',
    'requestIdleCallback(F)',
    'fetch("main.js").then(F)',
    'scheduler.postTask(F, { priority: "background" })',
    'scheduler.postTask(F, { priority: "user-blocking" })',
    'scheduler.postTask(F, { priority: "user-blocking", delay: 2 })',
  ],
};
const HELPERS = `
  function twice(f, ms) { let n = 0; const id = setInterval(() => { if (++n === 2) clearInterval(id); f(); }, ms); }
  function post(f) { const { port1, port2 } = new MessageChannel(); port1.onmessage = () => { port1.close(); f(); }; port2.postMessage(0); }`;

function generate(host, seed) {
  let state = seed * 7919;
  const below = (limit) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 16) % limit;
  };
  let count = 0;
  const calls = (depth) =>
    Array.from({ length: depth === 0 ? 1 + below(2) : depth < 3 ? below(3) : 0 }, () =>
      CALLS[host][below(CALLS[host].length)].replace(
        '(F',
        () => `(() => {\nconsole.log('${count++}');\n${calls(depth + 1)}}`,
      ),
    ).join(';\n');
  return `${calls(0)}\n${HELPERS}`;
}

/** For each printed line, and then the end: whether a job since the line before was not guaranteed. */
function findDoubts({ steps }) {
  const doubts = [false];
  for (const step of steps) {
    if (step.op === 'start' && !step.guaranteed) doubts[doubts.length - 1] = true;
    if (step.op === 'print') doubts.push(false);
  }
  return doubts;
}

for (const host of Object.keys(CALLS)) {
  test(`other orders on ${host} part only where the trace says that they may`, async (t) => {
    let parted = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      const source = generate(host, seed);
      const { trace, cwd } = await explain(t, source, '--host', host);
      const search = await gyre(['explore', '--json', '--runs', '40', '--jobs', '1', '--host', host, 'main.js'], {
        cwd,
      });
      const doubts = findDoubts(trace);
      for (const { stdout, schedule } of JSON.parse(search.stdout).outcomes) {
        const row = [...trace.stdout, undefined].findIndex((line, index) => line !== stdout[index]);
        if (row === -1) continue;
        parted++;
        assert.ok(doubts[row], `seed ${seed}, schedule ${schedule}: ${stdout} against ${trace.stdout}\n${source}`);
      }
    }
    assert.ok(parted > 0);
  });
}
