'use strict';

// The stack, scopes, heap and queues that a trace gives at chosen steps.

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { gyre, project } = require('../support/gyre.js');
const { checkTrace, explain } = require('./support.js');

const HOSTS = ['node', 'node10', 'browser'];

for (const host of HOSTS) {
  test(`bindings go from hoisted to set on ${host}`, async (t) => {
    const source = `console.log('before');
      var a = 1;
      let b = { list: [1] };
      function f() {}
      b.list.push(2);
      console.log('after');`;
    const { at } = await explain(t, source, '--host', host);
    const kind = host === 'browser' ? 'global' : 'module';
    assert.deepEqual(at('before').chain, [[kind, { a: 'undefined', b: '<uninitialized>', f: 'Function f' }]]);
    assert.deepEqual(at('after').chain, [[kind, { a: 1, b: { list: { 0: 1, 1: 2 } }, f: 'Function f' }]]);
    assert.equal(at('after').this, host === 'browser' ? 'Window' : 'Object');
  });

  test(`the queues hold what is waiting on ${host}`, async (t) => {
    const source = `setTimeout(() => console.log('timer'), 5);
      Promise.resolve().then(() => console.log('first'))
        .then(() => console.log('second'));
      queueMicrotask(() => console.log('queued'));
      console.log('end');`;
    const { at } = await explain(t, source, '--host', host);
    const others = ({ outside, microtasks }) => [outside?.filter((job) => job.includes(':')), microtasks];
    assert.deepEqual(others(at('end').queues), [
      ['setTimeout:1', 'then:3'],
      ['then:2', 'queueMicrotask:4'],
    ]);
    assert.deepEqual(others(at('queued').queues), [['setTimeout:1'], ['then:3']]);
    assert.equal(at('timer').job, 'setTimeout:1');
    assert.equal(at('timer').phase, host === 'browser' ? undefined : 'timers');
  });
}

test('a job is named after the call that asked for it', async (t) => {
  const source = `Promise.reject().catch(() => console.log('catch'))
    .finally(() => console.log('finally'));`;
  const { at } = await explain(t, source);
  assert.deepEqual([at('catch').job, at('finally').job], ['catch:1', 'finally:2']);
});

test('a closure sees the scope that made it, with its current values', async (t) => {
  const source = `function counter(name) {
      let count = 0;
      return { step(by) {
        count += by;
        console.log(name + count);
      } };
    }
    const [a, b] = [counter('a'), counter('b')];
    a.step(1); b.step(5);
    a.step(2);`;
  const state = (await explain(t, source)).at('a3');
  assert.deepEqual(state.stack, ['main.js:10', 'step:5']);
  assert.deepEqual(state.this, { step: 'Function step' });
  assert.deepEqual(state.chain.slice(0, 2), [
    ['function', { by: 2 }],
    ['function', { name: 'a', count: 3 }],
  ]);
});

test('each iteration has a scope of its own, even one that was folded', async (t) => {
  const { at, trace } = await explain(
    t,
    `for (let i = 0; i < 500; i++) if (i % 400 === 2) setTimeout(() => console.log(i));`,
  );
  assert.deepEqual(at(2).chain[1], ['block', { i: 2 }]);
  assert.deepEqual(at(402).chain[1], ['block', { i: 402 }]);
  assert.deepEqual(
    trace.steps.filter(({ op }) => op === 'fold').map(({ what, count }) => [what, count]),
    [['iterations', 480]],
  );
});

test('variables are right again after a fold, however it is left', async (t) => {
  const source = `let inner = 0;
    const bump = () => inner++;
    function run() {
      let sum = 0;
      for (let i = 0; i < 3e7; i++) { sum++; bump(); }
      console.log('ended');
      try { for (;;) if (--sum === 5) throw 0; } catch { console.log('thrown'); }
      outer: for (;;) for (;;) if (++sum === 99) break outer;
      console.log('broken');
    }
    run();`;
  const { at } = await explain(t, source);
  assert.deepEqual([at('ended').chain[0][1], at('ended').chain[1][1].inner], [{ sum: 3e7 }, 3e7]);
  assert.deepEqual([at('thrown').chain[0][1], at('broken').chain[0][1]], [{ sum: 5 }, { sum: 99 }]);
});

test('frames leave and come back with await, yield and throw', async (t) => {
  const source = `function* pieces() { const got = yield 1; console.log(got); }
    async function fails() { throw 1; }
    async function main() {
      const kept = 'kept', each = pieces();
      each.next(); each.next('sent');
      try { await fails(); } catch { console.log('caught'); }
      for await (const item of ['item']) console.log(item);
    }
    main();
    console.log('returned');`;
  const { at, trace } = await explain(t, source);
  assert.deepEqual(at('sent').stack, ['main.js:9', 'main:5', 'pieces:1']);
  assert.deepEqual(at('returned').stack, ['main.js:10']);
  assert.deepEqual(
    [at('caught').stack, at('caught').chain[0][1].kept, at('caught').job],
    [['main:6'], 'kept', 'await:6'],
  );
  assert.deepEqual([at('item').stack, at('item').chain[0]], [['main:7'], ['block', { item: 'item' }]]);
  assert.equal(trace.steps.filter(({ op }) => op === 'throw').length, 1);
});

test('eval has a context, inside that of its caller', async (t) => {
  const { at } = await explain(t, `function f(a) { eval('let b = a + 1; console.log(b)'); } f(1);`);
  assert.deepEqual(at(2).stack, ['main.js:1', 'f:1', 'eval:1']);
  assert.deepEqual(at(2).chain.slice(0, 2), [
    ['eval', { b: 2 }],
    ['function', { a: 1 }],
  ]);
});

test('modules in a cycle may call each other before they run', async (t) => {
  const { at } = await explain(t, {
    'main.mjs': `import './other.mjs'; export function early() { console.log(typeof late); } var late = 1;`,
    'other.mjs': `import { early } from './main.mjs'; early();`,
  });
  assert.deepEqual(at('undefined').stack, ['other.mjs:1', 'early:1']);
});

test("a page's scripts share one global scope, and its listeners wait outside", async (t) => {
  const page = `<button onclick="console.log('attribute')">Go</button>
    <script>let first = 1; var shared = 'a';</script>
    <script>
      const button = document.querySelector('button');
      button.addEventListener('click', function clicked() { first++; this.textContent = 'Done';
        console.log('clicked'); setTimeout(() => console.log('later'), 100); }, { once: true });
      console.log('loaded');
    </script>`;
  const { at, trace } = await explain(t, { 'index.html': page }, '--click', 'button');
  assert.deepEqual(trace.sources, [{ name: 'index.html', text: page }]);
  assert.ok(at('loaded').queues.outside.includes('click:5'));
  assert.deepEqual(at('attribute').stack, ['onclick:1']);
  assert.deepEqual(
    [at('clicked').stack, at('clicked').via, at('clicked').this],
    [['clicked:6'], 'click', 'HTMLButtonElement'],
  );
  assert.deepEqual(at('clicked').chain[1], ['global', { first: 2, shared: 'a', button: 'HTMLButtonElement' }]);
  assert.deepEqual([at('later').paint, at('later').queues], ['Done', {}]);
});

test('each worker and tab has a lane', async (t) => {
  const node = await explain(
    t,
    `const { Worker, isMainThread } = require('worker_threads');
    if (isMainThread) new Worker(__filename); else setTimeout(function inWorker() { require('fs').writeSync(1, 'worker\\n'); }, 5);`,
  );
  assert.deepEqual([node.at('worker').agent, node.at('worker').stack], ['worker 1', ['inWorker:2']]);
  const files = {
    'a.html': `<script>new Worker('w.js')</script>`,
    'w.js': `console.log('web')`,
    'b.html': `<script>console.log('b')</script>`,
  };
  assert.deepEqual((await explain(t, files)).at('web').stack, ['w.js:1']);
  const tab = (await explain(t, files, '--tab', 'b.html')).at('[b.html] b');
  assert.deepEqual([/b\.html/.test(tab.agent), tab.stack], [true, ['b.html:1']]);
});

test("a mocha suite is traced with the packages' frames folded", async (t) => {
  const cwd = project(t, {
    'suite.js': `describe('suite', () => it('waits', async function waits() {
      await new Promise((resolve) => setTimeout(resolve, 500));
      console.log('waited');
    }));`,
  });
  const mocha = path.join(__dirname, '../node_modules/.bin/mocha');
  const trace = JSON.parse((await gyre(['explain', '--format', 'json', mocha, 'suite.js'], { cwd })).stdout);
  checkTrace(trace);
  assert.match(trace.stdout.join('\n'), /waited[\s\S]*1 passing/);
  const frames = trace.steps.filter(({ op }) => op === 'call');
  assert.deepEqual(
    frames.map(({ name }) => name),
    ['suite.js', '(anonymous)', 'waits', '(anonymous)'],
  );
});
