'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { format } = require('node:util');
const vm = require('node:vm');
const { legacyAwait } = require('../../src/engine/rewrite/legacy_await.js');
const { Rewriter } = require('../../src/engine/rewrite/rewriter.js');

const CASES = path.join(__dirname, '../cases/node');

/** Runs a source in a fresh realm until its microtasks are done, and gives the lines that it logged. */
async function run(source) {
  const lines = [];
  const context = vm.createContext({ console: { log: (...args) => lines.push(format(...args)) } });
  const rewriter = new Rewriter([legacyAwait]);
  rewriter.install(vm.runInContext('globalThis', context));
  vm.runInContext(rewriter.rewrite(source, 'main.js', 'script'), context);
  await new Promise(setImmediate);
  return lines;
}

for (const name of fs.readdirSync(CASES).filter((file) => /^legacy-.*\.js$/.test(file))) {
  test(`${name} prints what Node 10 printed`, async () => {
    const { node10 } = JSON.parse(fs.readFileSync(path.join(CASES, `${name}.expected.json`), 'utf8'));
    assert.deepEqual(await run(fs.readFileSync(path.join(CASES, name), 'utf8')), node10.outputs[0].lines);
  });
}

test('an async generator is found without an await in it', () => {
  const rewriter = new Rewriter([legacyAwait]);
  for (const source of ['async function *f() {}', '({ async*f() {} })', 'class A { async /**/ *f() {} }']) {
    assert.notEqual(rewriter.rewrite(source, 'a.js', 'script'), source);
  }
});

test('functions inside an async generator yield and return what they did', async () => {
  const lines = await run(`(async function* () {
    const value = {};
    console.log((() => { return value; })() === value, (function* () { yield value; })().next().value === value);
  })().next()`);
  assert.deepEqual(lines, ['true true']);
});

test('errors quote the source, not the runtime', async () => {
  const messages = {
    'for await (const item of x);': 'x is not async iterable',
    'for await (const item of x.list[0]);': 'x.list[0] is not async iterable',
    'for await (const item of x?.list.pop());': 'x.list.pop(...) is not async iterable',
    'for await (const item of {});': '(intermediate value) is not async iterable',
    'for await (const item of { [Symbol.iterator]() {} });': 'Result of the Symbol.iterator method is not an object',
    'yield* x': 'x is not async iterable',
    'await x.missing()': 'x.missing is not a function',
    '(await x)()': '(intermediate value) is not a function',
  };
  for (const [statement, message] of Object.entries(messages)) {
    const lines = await run(`(async function* (x) { ${statement} })({ list: [1] }).next()
      .catch((error) => console.log(error instanceof TypeError, error.message))`);
    assert.deepEqual(lines, [`true ${message}`]);
  }
});

test('rewritten code works after the program replaces built-ins', () => {
  const program = `(async () => {
    async function* source() { yield* [{}, 2]; }
    for (const owner of [String, Map, WeakMap, Array]) {
      for (const key of ['indexOf', 'lastIndexOf', 'slice', 'get', 'push', 'map', 'join']) owner.prototype[key] = null;
    }
    Function.prototype.call = Function.prototype.apply = Function.prototype.bind = Reflect.apply = null;
    Promise = Promise.withResolvers = Promise.resolve = Symbol = Object = Proxy = null;
    for await (const item of source()) continue;
    await source().return(source().next()); const { column } = rewriter.originalLocation('main.js', 1, 3);
    return source + column + new Error().stack[0].getColumnNumber();
  })()`;
  const script = `
    const { Rewriter } = require('../../src/engine/rewrite/rewriter.js');
    const rewriter = new Rewriter([require('../../src/engine/rewrite/legacy_await.js').legacyAwait]);
    rewriter.install(globalThis);
    Error.prepareStackTrace = (_, sites) => rewriter.restoreCallSites(sites);
    const { writeSync } = require('node:fs');
    const code = rewriter.rewrite(${JSON.stringify(program)}, 'main.js', 'script');
    require('node:vm').runInThisContext(code, 'main.js').then((text) => writeSync(1, text));`;
  const output = execFileSync(process.execPath, ['-e', script], { cwd: __dirname, encoding: 'utf8' });
  assert.equal(output, 'async function* source() { yield* [{}, 2]; }330');
});
