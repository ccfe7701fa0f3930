'use strict';

// Each project is run on the pinned Node too, which is the judge.

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { gyre, project, runProgram } = require('../support/gyre.js');

async function printsAsNodeDoes(cwd, entry, lineCount) {
  const expected = await runProgram(process.execPath, [entry], { cwd });
  assert.equal(expected.lines.length, lineCount, expected.stderr);
  for (const mode of [[], ['--virtual']]) {
    const { lines, exit, stderr } = await gyre([...mode, entry], { cwd });
    assert.deepEqual({ lines, exit }, { lines: expected.lines, exit: expected.exit }, stderr);
  }
}

const PACKAGES = {
  'node_modules/plain/package.json': '\uFEFF{ "main": "lib/start" }',
  'node_modules/plain/lib/start.js':
    'exports.name = "plain"; module.exports.file = require("path").basename(__filename);',
  'node_modules/dual/package.json': JSON.stringify({
    exports: { '.': { import: './a.mjs', require: './a.cjs' }, './x/*': './x/*.cjs' },
  }),
  'node_modules/dual/a.mjs': 'export default "imported";',
  'node_modules/dual/a.cjs': 'module.exports = "required";',
  'node_modules/dual/x/y.cjs': 'module.exports = require("plain");',
  'node_modules/@scope/bare/index.js': 'module.exports = "no package.json";',
  'node_modules/broken/package.json': '{ "main": ',
  'node_modules/hollow/package.json': '{ "main": "gone.js" }',
  'data.json': '{ "from": "json" }',
};

test('CommonJS resolves packages, cycles, JSON and ES modules', (t) => {
  const cwd = project(t, {
    ...PACKAGES,
    'cycle.js': 'exports.early = 1; exports.seen = { ...require("./main.js") };',
    'esm.mjs': 'export default 1; export const named = 2;',
    'waits.mjs': 'await 0;',
    'throws.mjs': 'throw new URIError();',
    'main.js': `exports.before = true;
      console.log(require.main === module, module.children.length, require.resolve('plain').endsWith('start.js'));
      for (const id of ['plain', 'dual', 'dual/x/y', '@scope/bare', './data', './cycle', './esm.mjs', './waits.mjs',
        './throws.mjs', 'dual/a.cjs', 'broken', 'hollow', 'absent', 'node:absent']) {
        try { console.log(JSON.stringify(require(id))); } catch (error) { console.log(error.name, error.code); }
      }`,
  });
  return printsAsNodeDoes(cwd, 'main.js', 15);
});

test('ES modules resolve packages, imports, attributes and CommonJS names', (t) => {
  const cwd = project(t, {
    ...PACKAGES,
    'package.json': JSON.stringify({
      name: 'self',
      type: 'module',
      exports: './live.js',
      imports: { '#data': './data.json' },
    }),
    'live.js': 'export let count = 0; export const bump = () => count++; export const { main } = import.meta;',
    'a b#é.js': 'export default import.meta.url;',
    'main.js': `import { count, bump, main } from 'self';
      import data from '#data' with { type: 'json' };
      import { name } from 'dual/x/y';
      bump();
      console.log(count, main, data, name, JSON.stringify(import.meta), import.meta.resolve('plain'));
      for (const id of ['plain', 'dual', '@scope/bare', './a b%23é.js', './data.json', './live', 'broken', 'hollow', 'absent']) {
        console.log(await import(id).then(JSON.stringify, (error) => error.name + error.code));
      }
      console.log(Object.keys(await eval('import("./live.js")')));`,
  });
  return printsAsNodeDoes(cwd, 'main.js', 11);
});

test('top-level await holds back only the modules that depend on it', (t) => {
  const cwd = project(t, {
    'slow.mjs':
      'console.log("slow starts"); await new Promise((wake) => setTimeout(wake, 5)); console.log("slow ends");',
    'quick.mjs': 'console.log("quick"); process.nextTick(console.log, "tick"); await 0; console.log("quick ends");',
    'main.mjs': 'import "./slow.mjs"; import "./quick.mjs"; console.log("main"); await Promise.reject(new Error());',
  });
  return printsAsNodeDoes(cwd, 'main.mjs', 6);
});

test('published packages run unchanged', (t) => {
  const cwd = project(t, {
    'main.mjs': `import { createRequire } from 'node:module';
      const require = createRequire(${JSON.stringify(path.join(__dirname, '../'))});
      const { default: Queue } = await import(require.resolve('p-queue'));
      const { interval, take, map, lastValueFrom, toArray } = require('rxjs');
      const queue = new Queue({ concurrency: 2 });
      for (const delay of [90, 5, 20]) queue.add(() => new Promise((wake) => setTimeout(wake, delay))).then(() => console.log(delay));
      await queue.onIdle();
      console.log(await lastValueFrom(interval(1).pipe(take(3), map(String), toArray())));
      console.log(await require('async').mapLimit([1, 2, 3], 2, (n, done) => setImmediate(done, null, n * n)));`,
  });
  return printsAsNodeDoes(cwd, 'main.mjs', 5);
});
