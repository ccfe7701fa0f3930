'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { GYRE, gyre, project, runProgram } = require('../support/gyre.js');

const shell = (script, code) => runProgram('bash', ['-o', 'pipefail', '-c', script, 'bash', GYRE, code]);

test('a syntax error is one message with its file, line and column', async (t) => {
  const faulty = '\n\tconst 名 = = 1;\n';
  const cwd = project(t, {
    'a.js': faulty,
    'a.mjs': faulty,
    'requires.js': 'require("./a.js")',
    'imports.mjs': 'import "./a.mjs"',
  });
  for (const [args, name, input] of [
    [['a.js'], `${cwd}/a.js`],
    [['requires.js'], `${cwd}/a.js`],
    [['a.mjs'], `file://${cwd}/a.mjs`],
    [['imports.mjs'], `file://${cwd}/a.mjs`],
    [['--host', 'node10', 'a.js'], `${cwd}/a.js`],
    [['-e', faulty], '[eval]'],
    [['-'], '[stdin]', faulty],
  ]) {
    const { stderr, exit } = await gyre(args, { cwd, input });
    assert.equal(stderr, `${name}:2:12\n\tconst 名 = = 1;\n\t           ^\n\nSyntaxError: Unexpected token '='\n`);
    assert.equal(exit, 1);
  }
});

test('a missing export is shown at the import', async (t) => {
  const cwd = project(t, { 'a.mjs': 'import { b } from "./b.mjs";', 'b.mjs': '' });
  const { stderr, exit } = await gyre(['a.mjs'], { cwd });
  assert.match(stderr, /a\.mjs:1:10\n.*\n {9}\^\n\nSyntaxError: .* does not provide an export named 'b'\n$/);
  assert.equal(exit, 1);
});

test('an error in a very long line shows only its surroundings', async () => {
  const { stderr } = await gyre(['-'], { input: `${'0;'.repeat(500_000)}null.x;` });
  assert.match(stderr, /^\[stdin\]:1:1000006\n(0;|;)+null\.x;\n +\^\n/);
  assert.ok(stderr.length < 2000);
});

test('an uncaught value of any kind is shown, and exits 1', async () => {
  for (const [code, shown] of [
    [
      'throw new RangeError("far", { cause: 1 })',
      /^\[eval\]:1:1\n.*\n\^\n\nRangeError: far\n {4}at \[eval\]:1:7[\s\S]*\[cause\]: 1/,
    ],
    ['setTimeout(() => { throw { a: 1 }; })', /Uncaught \{ a: 1 \}/],
    ['throw null', /Uncaught null/],
    ['Promise.reject(5)', /ERR_UNHANDLED_REJECTION/],
    ['throw Object.defineProperty(new Error("hidden"), "stack", { get() { throw 1; } })', /Error: hidden/],
    ['(function dive() { dive(); })()', /RangeError: Maximum call stack size exceeded/],
  ]) {
    const { stderr, exit } = await gyre(['-e', code]);
    assert.match(stderr, shown);
    assert.equal(exit, 1);
  }
});

test('scheduling with the stack nearly full loses nothing and leaves nothing behind', async () => {
  const code = `
    for (const schedule of [process.nextTick, queueMicrotask, setImmediate, setTimeout]) {
      let accepted = 0, ran = 0;
      const count = () => ran++;
      (function dive() { try { dive(); } catch {} if (accepted < 3000) { schedule(count); accepted++; } })();
      process.on('exit', () => console.log(accepted, ran));
    }`;
  const { lines, stderr, exit } = await gyre(['-e', code]);
  assert.deepEqual({ lines, stderr, exit }, { lines: Array(4).fill('3000 3000'), stderr: '', exit: 0 });
});

test('running out of heap is a message and exit 3, after what was printed', async () => {
  for (const growth of [
    'all.push({ n: all.length })',
    'all.push(new Array(1e6).fill(0))',
    'setTimeout(() => {}, 1e6)',
  ]) {
    const code = `console.log('before'); const all = []; for (;;) ${growth};`;
    const { lines, stderr, exit } = await gyre(['--heap-limit', '32', '-e', code]);
    assert.match(stderr, /^gyre: the program ran out of memory.*\n$/);
    assert.deepEqual({ lines, exit }, { lines: ['before'], exit: 3 });
  }
});

test('everything printed reaches a slow pipe, even after process.exit', async () => {
  const code = 'for (let i = 0; i < 3000; i++) console.log("x".repeat(999)); process.exit(5)';
  const { lines, exit } = await shell('"$1" -e "$2" | { sleep 0.2; wc -c; }', code);
  assert.deepEqual({ lines, exit }, { lines: ['3000000'], exit: 5 });
});

test('a closed pipe ends the program quietly', async () => {
  for (const code of [
    'for (;;) console.log("line")',
    'setInterval(() => process.stdout.write("line\\n"))',
    'stream.Readable.from(function* () { for (;;) yield "line\\n"; }()).pipe(process.stdout)',
  ]) {
    const { lines, stderr, exit } = await shell('"$1" -e "$2" | head -n 1', code);
    assert.deepEqual({ lines, stderr, exit }, { lines: ['line'], stderr: '', exit: 141 });
  }
});

test('a program that listens for a closed pipe is told instead', async () => {
  const code = `const timer = setInterval(() => console.log('line'));
    process.stdout.on('error', function onerror(error) { clearInterval(timer); console.error(error.code); });`;
  assert.equal((await shell('"$1" -e "$2" | head -n 1', code)).stderr, 'EPIPE\n');
});

test('an unsupported built-in loads, and names itself when it is used', async () => {
  const code = `import { createSocket } from 'node:dgram';
    try { createSocket('udp4'); } catch (error) { console.log(error.code, error.message); }`;
  assert.deepEqual((await gyre(['-e', code])).lines, [
    'ERR_GYRE_UNSUPPORTED node:dgram.createSocket is not supported by gyre',
  ]);
});

test('an unsettled top-level await is shown where it waits', async () => {
  const { stderr, exit } = await gyre(['-e', '\n  await new Promise(() => {});']);
  assert.match(stderr, /unsettled top-level await at .*:2:3\n {2}await/);
  assert.equal(exit, 13);
});

test('the queues work after a program replaces the built-ins', async () => {
  const code = `
    const methods = [Array.prototype, Map.prototype, Promise.prototype, Reflect, Object].flatMap((owner) =>
      Object.entries(Object.getOwnPropertyDescriptors(owner))
        .filter(([key, { value }]) => typeof value === 'function' && key !== 'constructor')
        .map(([key]) => [owner, key]));
    for (let i = 0; i < methods.length; i++) methods[i][0][methods[i][1]] = undefined;
    for (let i = 0; i < 1000; i++) process.nextTick(() => {}, 1, 2, 3);
    setTimeout(setImmediate, 1, process.nextTick, console.log, 'done');`;
  const { lines, stderr } = await gyre(['-e', code]);
  assert.deepEqual({ lines, stderr }, { lines: ['done'], stderr: '' });
});
