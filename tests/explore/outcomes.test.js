'use strict';

// Exact sets of outcomes, which catch both a missing order and an impossible one.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { project } = require('../support/gyre.js');
const { explore, outputsOf } = require('./support.js');

const CASES = path.join(__dirname, '../cases');
const PRELUDE = `const log = console.log, say = (text) => () => log(text);
  const fs = globalThis.process && require('fs');
  const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end; ); };`;
const IN_WORKER = `const { Worker } = require('worker_threads');
  const inWorker = (code, workerData) =>
    new Worker('const { parentPort, workerData } = require("worker_threads");' + code, { eval: true, workerData });`;

/** By host: a name, a program, its outputs, and any options. */
const PROGRAMS = {
  node: [
    [
      'cleared timers',
      `for (const ms of [5, 130]) clearTimeout(setTimeout(log, ms)); setTimeout(say('a'), 10); setImmediate(() => setTimeout(say('b'), 2))`,
      ['a b', 'b a'],
    ],
    ['ticks and microtasks', `Promise.resolve().then(say('b')); process.nextTick(say('a'))`, ['a b']],
    ['timeout and immediate', `setTimeout(say('t')); setImmediate(say('i'))`, ['i t', 't i']],
    ['equal delays', `for (const name of 'abcde') setTimeout(say(name), 10)`, ['a b c d e']],
    ['rising delays', `for (const ms of [10, 20, 30, 40]) setTimeout(say(ms), ms)`, ['10 20 30 40']],
    ['a shorter delay set later', `setTimeout(say('a'), 50); setTimeout(say('b'), 10)`, ['a b', 'b a']],
    ['the same past the slack', `setTimeout(say('a'), 200); setTimeout(say('b'), 10)`, ['b a']],
    ['just within a slack', `setTimeout(say('a'), 20); setTimeout(say('b'), 10)`, ['a b', 'b a'], ['--slack', '10']],
    ['just past a slack', `setTimeout(say('a'), 21); setTimeout(say('b'), 10)`, ['b a'], ['--slack', '10']],
    ['no slack', `setTimeout(say('t')); setImmediate(say('i'))`, ['t i'], ['--slack', '0']],
    ['delays that add up', `setTimeout(say('a'), 250); setTimeout(() => setTimeout(say('b'), 10), 10)`, ['a b', 'b a']],
    ['one slack between callbacks', `setTimeout(() => setImmediate(say('i')), 10); setTimeout(say('t'), 230)`, ['i t']],
    ['an immediate from a timer', `setTimeout(() => { setTimeout(say('t')); setImmediate(say('i')); })`, ['i t']],
    [
      'a timeout that is cleared',
      `const t = setTimeout(say('late'), 50); fs.stat('.', () => { clearTimeout(t); log('done'); })`,
      ['done', 'late done'],
    ],
    [
      'an interval',
      `let n = 0; const i = setInterval(() => { log(++n); if (n === 2) clearInterval(i); }, 10); setTimeout(say('t'), 15)`,
      ['1 2 t', '1 t 2'],
    ],
    ['an unreferenced timer', `setTimeout(say('u'), 30).unref(); setTimeout(say('t'), 10)`, ['t', 't u', 'u t']],
    [
      'three requests',
      `for (const name of 'abc') fs.stat('.', say(name))`,
      ['a b c', 'a c b', 'b a c', 'b c a', 'c a b', 'c b a'],
    ],
    [
      'four pool threads',
      `let first; for (const name of 'abcde') fs.stat('.', () => { first ??= (log(name), 1); })`,
      ['a', 'b', 'c', 'd'],
    ],
    [
      'requests in a row',
      `fs.stat('.', () => { log('a'); fs.stat('.', say('b')); }); setTimeout(say('t'), 20)`,
      ['a b t', 'a t b', 't a b'],
    ],
    [
      'a read during a write',
      `fs.writeFileSync('f', 'old'); fs.writeFile('f', 'new', () => {}); log(fs.readFileSync('f', 'utf8') || 'empty')`,
      ['empty', 'new', 'old'],
    ],
    [
      'a read long after a write',
      `fs.writeFileSync('f', 'old'); fs.writeFile('f', 'new', () => {}); block(150); log(fs.readFileSync('f', 'utf8'))`,
      ['new'],
    ],
    [
      'two writes that mix',
      `Promise.all([fs.promises.writeFile('f', 'long'), fs.promises.writeFile('f', 'AB')]).then(() => log(fs.readFileSync('f', 'utf8')))`,
      ['AB', 'ABng', 'long'],
    ],
    ['two mkdirs', `for (const name of 'ab') fs.mkdir('d', (error) => error || log(name))`, ['a', 'b']],
    ['a busy-wait', `setTimeout(say('t'), 10); setImmediate(say('i')); block(50)`, ['t i']],
    [
      'two clock readings',
      `const start = Date.now(); log(Date.now() - start < 50 ? 'quick' : 'slow')`,
      ['quick', 'slow'],
    ],
    [
      'bytes on a socket',
      `const net = require('net'); const server = net.createServer((socket) => { server.close(); socket.end('a'); }).listen(0, () => net.connect(server.address().port, '127.0.0.1').on('data', (bytes) => log(String(bytes))).on('end', say('end')))`,
      ['a end'],
    ],
    [
      'a worker and a timer',
      `${IN_WORKER} inWorker('parentPort.postMessage(0)').on('message', say('m')); setTimeout(say('t'), 20)`,
      ['m t', 't m'],
    ],
    [
      'shared memory',
      `${IN_WORKER} const cell = new Int32Array(new SharedArrayBuffer(4)); inWorker('Atomics.store(workerData, 0, 1); Atomics.store(workerData, 0, 2)', cell); log(Atomics.load(cell, 0))`,
      ['0', '1', '2'],
    ],
  ],
  node10: [
    [
      'a cleared timer',
      `clearTimeout(setTimeout(log, 5)); setTimeout(say('t'), 10); setImmediate(say('i'))`,
      ['i t', 't i'],
    ],
    [
      'ticks between equal timers',
      `setTimeout(() => { log('a'); process.nextTick(say('tick')); }, 5); setTimeout(say('b'), 5)`,
      ['a b tick', 'a tick b'],
    ],
    [
      'an immediate from a timer',
      `setTimeout(() => { setTimeout(say('t')); setImmediate(say('i')); setTimeout(() => {}, 9); }, 5)`,
      ['i t', 't i'],
    ],
  ],
  browser: [
    [
      'tasks of one priority',
      `setTimeout(say('a')); onmessage = say('b'); postMessage(0); setTimeout(say('c'))`,
      ['a b c'],
    ],
    ['a delayed timer and a zero one', `setTimeout(say('one'), 1); setTimeout(say('zero'))`, ['zero one']],
    ['a shorter delay set later', `setTimeout(say('a'), 50); setTimeout(say('b'), 10)`, ['a b', 'b a']],
    ['two responses', `fetch('a.txt').then(say('a')); fetch('b.txt').then(say('b'))`, ['a b', 'b a']],
    ['a task before a later fetch', `setTimeout(say('t')); fetch('a.txt').then(say('a'))`, ['t a']],
    ['a task after a fetch', `fetch('a.txt').then(say('a')); setTimeout(say('t'))`, ['a t', 't a']],
    ['a frame and a timer', `requestAnimationFrame(say('f')); setTimeout(say('t'), 30)`, ['f t', 't f']],
  ],
};

for (const [host, programs] of Object.entries(PROGRAMS)) {
  for (const [name, code, outputs, options = []] of programs) {
    test(`${host}: ${name}`, async (t) => {
      const cwd = project(t, { 'main.js': `${PRELUDE}\n${code}`, 'a.txt': '', 'b.txt': '' });
      const report = await explore(['--runs', '2000', '--host', host, ...options, 'main.js'], { cwd });
      assert.deepEqual([outputsOf(report), report.exhausted, report.exit], [outputs, true, 0]);
    });
  }
}

const GUARANTEED = [
  'node/immediate-before-timer-after-io.js',
  'node/ticks-between-immediates.js',
  'node/worker-messages-precede-exit.js',
  'browser/microtasks-drain-after-every-timer.js',
  'browser/worker-messages-keep-their-order.js',
];

for (const name of [...fs.globSync('*/race-*.{js,html}', { cwd: CASES }), ...GUARANTEED]) {
  const recorded = JSON.parse(fs.readFileSync(path.join(CASES, `${name}.expected.json`), 'utf8'));
  for (const [host, { outputs }] of Object.entries(recorded)) {
    test(`${name} on ${host} has the recorded outputs and no other`, async () => {
      const report = await explore(['--runs', '2000', '--host', host, path.basename(name)], {
        cwd: path.join(CASES, path.dirname(name)),
      });
      assert.deepEqual(
        [outputsOf(report), report.exhausted],
        [outputs.map(({ lines }) => lines.join(' ')).sort(), true],
      );
    });
  }
}

test('a click may come before or after a timer', async () => {
  const code = `document.body.onclick = () => console.log('c'); setTimeout(() => console.log('t'), 100)`;
  const report = await explore(['--host', 'browser', '--click', 'body', '--runs', '30', '-e', code]);
  assert.deepEqual(outputsOf(report), ['c t', 't c']);
});
