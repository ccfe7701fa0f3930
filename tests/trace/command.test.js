'use strict';

// The text, the other formats, the limits and `compare`.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { gyre, project } = require('../support/gyre.js');
const { explain } = require('./support.js');

const PUZZLE = `async function first() { await second(); console.log('await'); }
async function second() {}
setTimeout(() => console.log('timer'));
first();
Promise.resolve().then(() => console.log('then'));
console.log('end');`;

const run = (t, source, args, options) =>
  gyre([...args, 'main.js'], { cwd: project(t, { 'main.js': source }), ...options });

test('the text tells each callback, its reason and its output', async (t) => {
  const { stdout, exit } = await run(t, PUZZLE, ['explain']);
  assert.equal(exit, 0);
  assert.deepEqual(
    stdout.split('\n').map((line) => line.trim().replace(/ +/g, ' ')),
    [
      'main.js on node',
      '',
      '0 ms script main.js a script runs to its end before any callback',
      '> end',
      'microtask await in first (line 1), 1 round the stack is empty, so microtasks run before any task;',
      'ahead of setTimeout (line 3)',
      '> await',
      'microtask then (line 5) next in the microtask queue',
      '> then',
      "1 ms timer setTimeout (line 3) timers phase: Node's shortest delay, 1 ms, is up",
      '> timer',
      '',
      'This order of callbacks is guaranteed: no delay can change it.',
      '',
    ],
  );
});

test("the text has colour only if asked, and never the program's own escapes", async (t) => {
  const source = `console.log('\\x1b]0;title\\x07')`;
  assert.ok((await run(t, source, ['explain'])).stdout.endsWith('> \\x1b]0;title\\x07\n'));
  assert.ok((await run(t, source, ['explain'], { env: { FORCE_COLOR: '1' } })).stdout.startsWith('\x1b[1m'));
});

test('a long run is abridged unless --full is given', async (t) => {
  const source = 'for (let i = 0; i < 1000; i++) setTimeout(console.log, i, i)';
  const [short, full] = [await run(t, source, ['explain']), await run(t, source, ['explain', '--full'])];
  assert.ok(short.lines.length < 500 && short.stdout.includes('> 999') && !short.stdout.includes('> 500'));
  assert.ok(full.stdout.includes('> 500'));
});

test('a Perfetto trace has balanced slices, and a flow to each job', async (t) => {
  const { traceEvents } = JSON.parse((await run(t, PUZZLE, ['explain', '--format', 'perfetto'])).stdout);
  const ofPhase = (phase) => traceEvents.filter(({ ph }) => ph === phase);
  assert.equal(ofPhase('B').length, ofPhase('E').length);
  assert.deepEqual(
    ofPhase('f')
      .map(({ id }) => id)
      .sort(),
    ofPhase('s')
      .map(({ id }) => id)
      .sort(),
  );
  assert.equal(ofPhase('B').find(({ cat }) => cat === 'timer').args.order, 'guaranteed');
  assert.deepEqual(
    ofPhase('i').map(({ name }) => name),
    ['end', 'await', 'then', 'timer'],
  );
});

test("a program's failure is in the report, and is not the command's", async (t) => {
  const { exit, trace, at } = await explain(t, `console.log('before'); process.exitCode = 2; null.x;`);
  assert.deepEqual([exit, trace.exit, at('before').stack], [0, 1, ['main.js:1']]);
  assert.match((await run(t, '\nlet a = ;', ['explain'])).stdout, /main\.js:2:9[\s\S]*line 2: SyntaxError/);
});

test('the entry may be named as Node allows', async (t) => {
  const { stdout } = await gyre(['explain', '--format', 'json', 'main'], { cwd: project(t, { 'main.js': '1' }) });
  assert.deepEqual(JSON.parse(stdout).sources, [{ name: 'main.js', text: '1' }]);
});

test('usage errors write no report', async (t) => {
  const cwd = project(t, { 'main.js': '1', 'a.html': '' });
  for (const [message, ...args] of [
    [/cannot find/, 'explain', 'missing.js'],
    [/no element/, 'explain', '--click', 'b', 'a.html'],
    [/--format/, 'explain', '--format', 'xml', 'main.js'],
    [/overwrite/, 'explain', '-o', 'main.js', 'main.js'],
    [/cannot write/, 'explain', '-o', 'no/such', 'main.js'],
    [/--live/, 'explain', '--live', '--seed', '1', 'main.js'],
    [/'deno'/, 'compare', '--hosts', 'node,deno', 'main.js'],
    [/cannot find/, 'compare', 'missing.js'],
    [/a page/, 'compare', 'a.html'],
  ]) {
    const { exit, stdout, stderr } = await gyre(args, { cwd });
    assert.deepEqual([exit, stdout], [2, ''], args.join(' '));
    assert.match(stderr, message);
  }
});

test('-o replaces the file, and --live uses the real world', async (t) => {
  const cwd = project(t, {
    'main.js': `require('fs').writeFileSync('made', ''); console.log(1)`,
    out: 'x'.repeat(1e5),
  });
  const { stdout } = await gyre(['explain', '--live', '--format', 'json', '-o', 'out', 'main.js'], { cwd });
  const trace = JSON.parse(fs.readFileSync(path.join(cwd, 'out'), 'utf8'));
  assert.deepEqual(
    [stdout, trace.clock, trace.stdout, fs.existsSync(path.join(cwd, 'made'))],
    ['', 'live', ['1'], true],
  );
});

for (const [code, loop, ...args] of [
  ['limit-time', 'for (;;);', '--max-time', '1.5'],
  ['limit-steps', '(function again() { queueMicrotask(again); })();', '--max-steps', '5000'],
  ['limit-memory', 'for (const all = []; ; ) all.push(new Array(1e5).fill(0));', '--max-memory', '250'],
  ['limit', 'for (const all = []; ; ) all.push([{}]);', '--heap-limit', '32'],
]) {
  test(`${args[0]} ends the run with the line and the trace so far`, async (t) => {
    const { exit, stderr, trace, found } = await explain(t, `console.log('before');\n${loop}`, ...args);
    assert.deepEqual([exit, trace.exit, trace.stdout, found(code).line], [3, 3, ['before'], 2]);
    assert.match(stderr, /^gyre: main\.js:2: stopped/);
  });
}

test('a schedule gives the same order as in a run', async (t) => {
  const source =
    'for (const ms of [3, 2, 1]) setTimeout(console.log, ms, ms); setImmediate(console.log, Math.random());';
  for (const seed of ['1', '2', '3']) {
    const { trace, cwd } = await explain(t, source, '--seed', seed);
    assert.deepEqual(trace.stdout, (await gyre(['--seed', seed, 'main.js'], { cwd })).lines);
  }
});

test('compare names the rule behind the first difference', async (t) => {
  const rule = async (source, ...args) => (await run(t, source, ['compare', ...args])).stdout.replace(/\s+/g, ' ');
  assert.match(await rule(PUZZLE), /≠ 2 await then await .* node and node10, at output line 2 .* three rounds/);
  const timers =
    'for (const n of [1, 2]) setTimeout(() => { console.log(n); queueMicrotask(() => console.log(-n)); });';
  assert.match(await rule(timers, '--hosts', 'node10,browser'), /Rule Node 10 runs all due timers/);
  assert.match(
    await rule('setTimeout(() => console.log(1), 1);\nsetTimeout(() => console.log(0));'),
    /delay of 0 into 1 ms/,
  );
  assert.match(await rule('console.log(this === globalThis)'), /same code prints something else/);
  assert.match(await rule('process.nextTick(console.log, 1)'), /Rule On browser, .*process is not defined/);
  assert.match(await rule('console.log(1)'), /same on each host/);
});
