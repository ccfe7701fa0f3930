'use strict';

// A traced program must behave as it does untraced.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { gyre } = require('../support/gyre.js');
const { explain } = require('./support.js');

const SOURCE = fs.readFileSync(path.join(__dirname, 'awkward.txt'), 'utf8');

async function assertSame(t, source, host) {
  const { trace, cwd } = await explain(t, source, '--host', host);
  const plain = await gyre(['--virtual', '--host', host, 'main.js'], { cwd });
  assert.deepEqual([trace.stdout, trace.exit], [plain.lines, 0], plain.stderr);
  return trace;
}

for (const host of ['node', 'node10', 'browser']) {
  test(`stack traces, source text and awkward syntax are unchanged on ${host}`, async (t) => {
    const { stdout } = await assertSame(t, SOURCE, host);
    assert.equal(stdout.at(-1), 'the end');
    assert.doesNotMatch(stdout.join(), /TRAP|GETTER|__gyre/);
  });
}

test('a file may have a byte order mark, a shebang and CRLF', async (t) => {
  await assertSame(t, `#!/usr/bin/env node\n${SOURCE}`.replaceAll('\n', '\r\n'), 'node');
  const { at, trace } = await explain(t, { '循环 é.js': '\ufeffconst 名 = "😀";\r\nconsole.log(名);' });
  assert.deepEqual([at('😀').stack, trace.sources.length], [['循环 é.js:2'], 1]);
});

test('a program may delete the globals that it does not know', async (t) => {
  const source =
    'for (const name of Reflect.ownKeys(globalThis)) if (/^_/.test(String(name))) delete globalThis[name];';
  await assertSame(t, `${source} console.log(require('vm').runInNewContext('1 + 1'));`, 'node');
});

test('recursion that fits untraced fits traced', async (t) => {
  await assertSame(t, 'function down(n) { return n && down(n - 1) + 1; } console.log(down(10000));', 'node');
});

test('a program may replace built-ins before it loads more code', async (t) => {
  const { at } = await explain(t, {
    'main.js': `Object.defineProperty(Object.prototype, 'value', { get() { console.log('GETTER'); }, set() {}, configurable: true });
      const object = { get a() {} };
      console.log('first');
      delete Object.prototype.value;
      Array.prototype.flatMap = Array.prototype.map = Map.prototype.get = null;
      require('./other.js');`,
    'other.js': `function f(a) { console.log(a); } f('second');`,
  });
  assert.deepEqual(at('first').chain[0][1], { object: { a: '<accessor>' } });
  assert.ok(at('second'));
});

test('real packages still work with probes in them', async (t) => {
  const acorn = fs.readFileSync(require.resolve('acorn'), 'utf8');
  const main = `console.log(JSON.stringify(require('./acorn.js').parse(String(require('./acorn.js').Parser), { ecmaVersion: 2020 })).length)`;
  const { trace, cwd } = await explain(t, { 'main.js': main, 'acorn.js': acorn });
  assert.deepEqual([trace.stdout, trace.sources.length], [(await gyre(['main.js'], { cwd })).lines, 2]);
});

for (const name of ['main.js', 'main.mjs', 'main.html']) {
  test(`a bare block at the top of ${name} has a scope and steps of its own`, async (t) => {
    const source = `let x = 'outer';
      { let x = 'inner'; const only = 1;
        console.log(x); }
      console.log(x);
      { const last = 2; }`;
    const { at, trace } = await explain(t, { [name]: name.endsWith('html') ? `<script>${source}</script>` : source });
    assert.deepEqual([trace.stdout, trace.stderr], [['inner', 'outer'], []]);
    assert.deepEqual(at('inner').chain[0], ['block', { x: 'inner', only: 1 }]);
    assert.match(at('inner').stack[0], /:3$/);
    assert.deepEqual(at('outer').chain[0][1], { x: 'outer' });
  });
}
