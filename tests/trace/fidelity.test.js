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

async function assertSameReport(t, files) {
  const { trace, cwd } = await explain(t, files);
  const plain = await gyre(['--virtual', Object.keys(files)[0]], { cwd });
  assert.deepEqual([trace.stdout, trace.stderr.join('\n').trim()], [plain.lines, plain.stderr.trim()]);
  return trace;
}

test('an uncaught error in TypeScript shows the line as written', async (t) => {
  const { stderr } = await assertSameReport(t, { 'main.ts': 'const user: any = null;\nconsole.log(user.name);' });
  assert.match(stderr[0], /main\.ts:2:18$/);
});

test('a name that two scripts declare is reported at the second', async (t) => {
  const page = '<script>let a = 2</script>\n\n<script>let a = 3</script>';
  const { stderr } = await assertSameReport(t, { 'main.html': page });
  assert.match(stderr[0], /main\.html:3:9/);
});

for (const host of ['node', 'browser']) {
  test(`error messages quote functions as written on ${host}`, async (t) => {
    const source = `function show(f) { try { f(); } catch (error) { console.log(error.message); } }
      show(() => structuredClone({ callback: () => 1 }));
      show(() => structuredClone({ callback: () => 2 }));
      show(() => { class A extends (() => 3) {} });
      show(() => { 'use strict'; (function a() { return 1; }).name = 'b'; });
      show(() => Symbol.keyFor({ async method(a) { return '${'long'.repeat(40)}'; } }.method));
      show(() => Symbol.keyFor(class { method() {} other() {} }));
      show(() => (function () { show.a = 1; })()());
      show(() => (function () { let a = 1; a++; function b() {} return a; })()());
      (async () => Symbol.keyFor(() => 4))().catch((error) => console.log(error.stack.split('\\n')[0]));`;
    assert.equal((await assertSame(t, source, host)).stdout.length, 9);
  });
}

test('a return counts only if finally lets it through', async (t) => {
  const { trace } = await explain(
    t,
    `function kept() { try { return 1; } finally { kept.ran = true } }
    function undone() { try { return 2; } finally { throw 0; } }
    function undoneClosure() { try { return () => {}; } finally { throw 0; } }
    function replaced() { try { return 3; } finally { return [() => {}].length + 3; } }
    for (const f of [kept, undone, undoneClosure, replaced]) try { f(); } catch {}`,
  );
  const ends = trace.steps.filter(({ op }) => op === 'return' || op === 'throw').map(({ op, value }) => value ?? op);
  assert.deepEqual(ends.slice(0, 4), [1, 'throw', 'throw', 4]);
});

test('a sandbox that is a proxy sees no probes', async (t) => {
  const source = `const vm = require('vm');
    const get = (_, key) => void (String(key).startsWith('_') && console.log('get', key));
    const set = (_, key) => !console.log('set', key);
    console.log(vm.runInNewContext('(() => 1 + 1)()', new Proxy({}, { get, set })));
    const scope = new Proxy({}, { has: (_, key) => key !== 'eval', get, set });
    console.log(new Function('scope', 'with (scope) return 3')(scope));
    console.log(require('./evaluates.js')(scope));`;
  const evaluates = `module.exports = (scope) => { with (scope) return eval('2 + 2'); };`;
  const { stdout } = await assertSameReport(t, { 'main.js': source, 'evaluates.js': evaluates });
  assert.deepEqual(stdout, ['2', '3', '4']);
});

test('util.getCallSites and node:test give columns as written', async (t) => {
  const source = `function f() { const a = 1; console.log(require('util').getCallSites()[0].columnNumber); } f();`;
  await assertSame(t, source, 'node');
  const { trace } = await explain(t, `const { test } = require('node:test');\ntest('a', () => { throw 1; });`);
  assert.match(trace.stdout.join('\n'), /(?:test at |location: ').*main\.js:2:1\b/);
});
