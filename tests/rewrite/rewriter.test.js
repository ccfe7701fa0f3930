'use strict';
// The pipeline, driven by a pass of the test's own and by the await pass.

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { test } = require('node:test');
const vm = require('node:vm');
const { legacyAwait } = require('../../src/engine/rewrite/legacy_await.js');
const { Rewriter } = require('../../src/engine/rewrite/rewriter.js');

const countNumbers = {
  runtimeName: 'counter',
  createRuntime() {
    const seen = [];
    return { seen, see: (value) => seen.push(value) && value };
  },
  mayApply: (source) => source.includes('count me'),
  visit(node, editor) {
    if (node.type === 'Literal' && typeof node.value === 'number') editor.wrapInCall(node, 'counter.see');
  },
};

/** A fresh realm in which sources run through `passes`, and `sites()` gives the caller's restored stack. */
function createRealm(passes) {
  const rewriter = new Rewriter(passes);
  const context = vm.createContext({});
  const global = vm.runInContext('globalThis', context);
  rewriter.install(global);
  global.Error.prepareStackTrace = (_, sites) => rewriter.restoreCallSites(sites);
  vm.runInContext('var sites = () => new Error().stack.slice(1)', context);
  const run = (source, filename = 'main.js') =>
    vm.runInContext(rewriter.rewrite(source, filename, 'script'), context, { filename });
  return { rewriter, global, run };
}

function seededPicker(seed) {
  let state = Math.imul(seed, 2654435761);
  return (...choices) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return choices[(state >>> 8) % choices.length];
  };
}

/** A program that passes its functions to `keep` and calls `mark` in many places, with awkward text in between. */
function generateSource(seed) {
  const pick = seededPicker(seed);
  const lineBreak = () => pick('\n', '\r\n', '\r', '\u2028', '\u2029');
  const gap = () => pick(' ', ' ', '\t', '/* \u{1F300} */', '\uFEFF');
  const expression = (depth) =>
    depth === 0
      ? pick('mark()', 'mark()', "'\u{1F300}'", '/re/', 'n++')
      : pick(
          () => `await${gap()}${expression(0)}`,
          () => `await(${expression(depth - 1)},${lineBreak()}${expression(depth - 1)})`,
          () => `(yield${gap()}${expression(depth - 1)})`,
          () => `(yield*[${expression(depth - 1)}])`,
          () => `\`${lineBreak()}\${${expression(depth - 1)}}\``,
          () => `keep(async${gap()}()=>await${gap()}await mark())()`,
          () => `await drain(keep(async function*(){${statements(depth - 1)}}))`,
        )();
  const statement = (depth) =>
    pick(
      () => `${expression(depth)};`,
      () => `await n++${lineBreak()}[mark()];`,
      () => `yield()=>{}${lineBreak()}(mark());`,
      () => `if(n)for await(const x of[${expression(depth)}])await mark()${lineBreak()}else mark();`,
      () => `a:for await(const x of[1,2]){${expression(depth)};continue a}`,
      () => `if(n>9)return${gap()}mark(),${expression(depth)};`,
    )();
  const statements = (depth) => statement(depth) + pick('', lineBreak()) + statement(depth);
  const prefix = pick('', '\uFEFF', '#!/usr/bin/env gyre await\n');
  return `${prefix}var n=1;drain(keep(async function*(){${statements(3)}}))`;
}

async function observe(passes, source) {
  const { global, run } = createRealm(passes);
  const seen = [];
  global.keep = (fn) => seen.push(fn.toString()) && fn;
  global.mark = () => {
    const site = global.sites()[1];
    seen.push([site.toString(), site.getColumnNumber(), site.getPosition(), site.getEnclosingColumnNumber()].join());
  };
  global.drain = async (generator) => {
    for await (const _ of generator());
  };
  await run(source);
  await new Promise(setImmediate);
  return seen.sort();
}

test('generated programs see their functions and positions as written', async () => {
  for (let seed = 1; seed <= 150; seed++) {
    const source = generateSource(seed);
    assert.deepEqual(await observe([legacyAwait], source), await observe([], source), `seed ${seed}: ${source}`);
  }
});

test('passes compose, and only those that apply run', async () => {
  const { global, run } = createRealm([legacyAwait, countNumbers]);
  const text = 'async () => await 6 /2 + 1';
  assert.equal(await run(text)(), 4);
  assert.deepEqual(global.counter.seen, []);
  const fn = run(`${text} // count me`);
  assert.equal(await fn(), 4);
  assert.deepEqual(global.counter.seen, [6, 2, 1]);
  assert.equal(fn.toString(), text);
});

test('an insertion may not move lines', () => {
  const pass = { ...countNumbers, visit: (node, editor) => editor.insert(node.start, '\n') };
  assert.throws(() => new Rewriter([pass]).rewrite('// count me', 'a.js', 'script'), RangeError);
});

test('a source with nothing to change or with a syntax error comes back as it is', () => {
  const rewriter = new Rewriter([legacyAwait]);
  for (const source of ['', 'f()', '"await x"', 'var await = 1; await (2)', 'async () => await', 'await x; return']) {
    assert.equal(rewriter.rewrite(source, 'a.js', 'script'), source);
  }
});

test('each kind has its own syntax', () => {
  const rewriter = new Rewriter([legacyAwait]);
  const rewrittenKinds = (source) =>
    ['script', 'commonjs', 'module', 'eval'].filter((kind) => rewriter.rewrite(source, 'a.js', kind) !== source).join();
  assert.equal(rewrittenKinds('export default await x'), 'module');
  assert.equal(rewrittenKinds('with (a) async () => await x'), 'script,commonjs,eval');
  assert.equal(rewrittenKinds('return async () => await new.target'), 'commonjs,eval');
  assert.equal(rewrittenKinds('super(); async () => await super.x + this.#y'), 'eval');
});

test("a Function constructor's text keeps its parameters where they are", () => {
  const head = '(async function anonymous(f = async () => await 1\n) {\n';
  const source = `${head}await f()\n})`;
  const code = new Rewriter([legacyAwait]).rewrite(source, undefined, 'eval');
  assert.notEqual(code, source);
  assert.ok(code.startsWith(head) && code.endsWith('\n})'));
});

test('the parser is loaded only when a source needs it', () => {
  const script = `
    const { Rewriter } = require('../../src/engine/rewrite/rewriter.js');
    const rewriter = new Rewriter([require('../../src/engine/rewrite/legacy_await.js').legacyAwait]);
    rewriter.install(globalThis);
    for (const source of ['async function f() {}', 'await f()']) {
      rewriter.rewrite(source, 'a.mjs', 'module');
      console.log('%s', require.resolve('acorn') in require.cache);
    }`;
  assert.equal(execFileSync(process.execPath, ['-e', script], { cwd: __dirname, encoding: 'utf8' }), 'false\ntrue\n');
});

test('long chains and large scopes are rewritten', () => {
  const rewriter = new Rewriter([legacyAwait]);
  const size = 20000;
  const declarations = Array.from({ length: size }, (_, i) => `let a${i} = await x;`).join('');
  for (const source of [`await x${' + 1 * 2'.repeat(size)}`, `await x${'.f()'.repeat(size)}`, declarations]) {
    const code = rewriter.rewrite(source, 'a.mjs', 'module');
    assert.ok(code !== source);
    assert.ok(rewriter.originalLocation('a.mjs', 1, code.length).column === source.length);
  }
});

test('the runtime and the replaced methods do not show', () => {
  const { rewriter, global, run } = createRealm([legacyAwait]);
  rewriter.install(global);
  const probe = `
    [Function.prototype.toString, (async function* () {})().return]
      .map((method) => [method, method.name, method.length, 'prototype' in method]).join() + Object.keys(globalThis)`;
  assert.equal(run(probe), createRealm([]).run(probe));
  assert.throws(() => run('Function.prototype.toString.call({})'), { name: 'TypeError' });
});

test('helper frames are left out of stacks', async () => {
  const { run } = createRealm([legacyAwait]);
  const stacks = await run(`(async function outer() {
    const stacks = [];
    const note = () => stacks.push(sites().map((site) => site.getFileName()));
    const noted = (value) => (note(), value);
    const source = () => ({ [Symbol.iterator]: () => noted({ next: () => noted({}), return: () => noted({}) }) });
    await { get then() { note(); } };
    for await (const x of source()) break;
    for await (const x of (async function* () { yield* source(); })()) break;
    return stacks;
  })()`);
  assert.equal(stacks.length, 7);
  assert.doesNotMatch(stacks.join(), /engine.rewrite/);
});

test('the origin of an eval is as written', async () => {
  const source = `(async () => await 0 || eval('eval("sites()[0]")'))()`;
  const [actual, expected] = await Promise.all([[legacyAwait], []].map((p) => createRealm(p).run(source, 'a (1).js')));
  assert.equal(actual.getEvalOrigin(), expected.getEvalOrigin());
  assert.equal(actual.toString(), expected.toString());
});

test('restoring call sites twice changes nothing', async () => {
  const { rewriter, run } = createRealm([legacyAwait]);
  const source = '(async () => await 0 || sites())()';
  const [site] = rewriter.restoreCallSites(await run(source));
  assert.equal(site.getColumnNumber(), source.indexOf('sites') + 1);
});

test('originalLocation gives the line and column as written', () => {
  const rewriter = new Rewriter([legacyAwait]);
  const line = "await '\u{1F300}'; await fail()";
  const code = rewriter.rewrite(`await 0\r\n${line}\r\n`, 'a.mjs', 'module').split('\r\n')[1];
  const expected = { column: line.indexOf('fail'), sourceLine: line };
  assert.deepEqual(rewriter.originalLocation('a.mjs', 2, code.indexOf('fail')), expected);
  assert.deepEqual(rewriter.originalLocation('a.mjs', 2, code.lastIndexOf('operand')), expected);
  assert.equal(rewriter.originalLocation('a.mjs', 9, 0), undefined);
  rewriter.rewrite('fail()', 'a.mjs', 'module');
  assert.equal(rewriter.originalLocation('a.mjs', 1, 0), undefined);
});
