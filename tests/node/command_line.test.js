'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { gyre, project } = require('../support/gyre.js');

const PRINT_ARGUMENTS = 'console.log(JSON.stringify([process.execArgv, process.argv.slice(1)]))';

test('runs a file, with or without "run", and leaves later options to the program', async (t) => {
  const cwd = project(t, { 'app.js': PRINT_ARGUMENTS });
  const expected = [['--virtual'], [path.join(cwd, 'app'), '--host', 'x', '-e', '--', 'a b', '']];
  for (const command of [[], ['run']]) {
    const { stdout } = await gyre([...command, '--virtual', 'app', '--host', 'x', '-e', '--', 'a b', ''], { cwd });
    assert.deepEqual(JSON.parse(stdout), expected);
  }
});

test('runs a file whose name looks like an option after --', async (t) => {
  const cwd = project(t, { '-x.js': 'console.log("ran")' });
  assert.deepEqual((await gyre(['--', '-x.js'], { cwd })).lines, ['ran']);
});

test('runs -e as a script or, by its syntax, as a module', async () => {
  const script = await gyre(['-e', 'console.log(typeof require, path.sep, process.argv.slice(1))', 'a', '--b']);
  assert.deepEqual(script.lines, ["function / [ 'a', '--b' ]"]);
  const module = await gyre(['-e', 'import { sep } from "node:path"; console.log(typeof require, await sep)']);
  assert.deepEqual(module.lines, ['undefined /']);
  assert.equal((await gyre(['-e', ''])).exit, 0);
});

test('runs standard input, however long', async () => {
  const input = `${'// 循环\n'.repeat(50_000)}console.log('é', process.argv.slice(1)); process.exitCode = 4`;
  const { lines, exit } = await gyre(['-', 'a'], { input });
  assert.deepEqual({ lines, exit }, { lines: ["é [ '-', 'a' ]"], exit: 4 });
});

test('--legacy-await changes only await, in files, modules and eval', async (t) => {
  const race = `(async () => { await Promise.resolve(); console.log('await'); })();
    Promise.resolve().then(() => {}).then(() => console.log('then'));`;
  const cwd = project(t, { 'a.js': race, 'a.mjs': race, 'eval.js': `eval(${JSON.stringify(race)})` });
  for (const source of [['a.js'], ['a.mjs'], ['eval.js'], ['-e', race]]) {
    assert.deepEqual((await gyre(source, { cwd })).lines, ['await', 'then']);
    assert.deepEqual((await gyre(['--legacy-await', ...source], { cwd })).lines, ['then', 'await']);
  }
});

test('--legacy-await leaves stack traces, toString and error reports as written', async (t) => {
  const cwd = project(t, {
    'a.js': `async function f() { await 1; await 2; console.log(new Error().stack.split('\\n')[1]); await 3; null.x; }
console.log(String(f));
f();`,
  });
  const [plain, legacy] = [await gyre(['a.js'], { cwd }), await gyre(['--legacy-await', 'a.js'], { cwd })];
  assert.match(plain.stderr, /a\.js:1:101\n/);
  assert.deepEqual(legacy, plain);
});

for (const [args, message] of [
  [['missing.js'], /^gyre: cannot find the file 'missing\.js'\n$/],
  [['--nope', 'a.js'], /^gyre: unknown option '--nope'.*\n$/],
  [['--host', 'deno', 'a.js'], /^gyre: --host: deno .*node10.*\n$/],
  [['--heap-limit', 'lots', 'a.js'], /^gyre: --heap-limit.*\n$/],
  [['-e'], /^gyre: .*--eval.*\n$/],
  [[], /^gyre: nothing to run.*\n$/],
]) {
  test(`"${args.join(' ')}" is a usage error with one message`, async () => {
    const { stdout, stderr, exit } = await gyre(args);
    assert.match(stderr, message);
    assert.deepEqual({ stdout, exit }, { stdout: '', exit: 2 });
  });
}

test('--help and --version print and succeed', async () => {
  assert.match((await gyre(['--help'])).stdout, /--virtual/);
  const { lines, exit } = await gyre(['--version']);
  assert.deepEqual({ lines, exit }, { lines: [`gyre ${require('../../package.json').version}`], exit: 0 });
});
