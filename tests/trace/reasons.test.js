'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { explain } = require('./support.js');

const BLOCK = 'function block(ms) { for (const end = Date.now() + ms; Date.now() < end; ); }';

test("Node's queues each give their reason, and what they overtake", async (t) => {
  const source = `setTimeout(() => console.log('timer'));
    setImmediate(() => console.log('immediate'));
    Promise.resolve().then(() => { console.log('then'); process.nextTick(() => console.log('late tick')); });
    queueMicrotask(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));`;
  const { at, trace } = await explain(t, source);
  assert.deepEqual(
    trace.stdout.map((line) => [line, at(line).why, at(line).unless?.code]),
    [
      ['tick', 'tick', undefined],
      ['then', 'microtask-after-ticks', undefined],
      ['microtask', 'microtask-before-ticks', undefined],
      ['late tick', 'tick-after-microtasks', undefined],
      ['timer', 'timer-minimum', 'unless-not-due'],
      ['immediate', 'immediate', undefined],
    ],
  );
  assert.deepEqual(at('tick').overtook, ['setTimeout:1', 'setImmediate:2', 'then:3', 'queueMicrotask:4']);
  assert.equal(at('timer').unless.params.other, 'setImmediate (main.js:2)');
});

test('an immediate is sure to beat a timer after I/O, and after a timer in current Node only', async (t) => {
  const pair = `() => { setTimeout(() => {}); setImmediate(() => console.log('immediate')); }`;
  const unless = async (call, host) => (await explain(t, call, '--host', host)).at('immediate').unless?.code;
  assert.equal(await unless(`require('fs').stat('.', ${pair})`, 'node10'), undefined);
  assert.equal(await unless(`setTimeout(${pair})`, 'node'), undefined);
  assert.equal(await unless(`setTimeout(${pair})`, 'node10'), 'unless-loop-late');
});

test('timers are sure of their order only if the earlier one is no longer', async (t) => {
  const source = `setTimeout(() => console.log('b'), 30);
    setTimeout(() => console.log('a'), 10);
    setTimeout(() => console.log('c'), 30);
    setTimeout(() => console.log('d'), 40);`;
  for (const host of ['node', 'browser']) {
    const { at } = await explain(t, source, '--host', host);
    assert.deepEqual(at('a').unless.params, { other: 'setTimeout (main.js:1)', ms: 20 });
    assert.deepEqual([at('b').unless, at('c').unless], [undefined, undefined]);
  }
});

test('each await gives its rounds', async (t) => {
  const source = `(async () => { await 1; await Promise.resolve(); await { then: (resolve) => resolve() }; })();`;
  const rounds = async (host) =>
    (await explain(t, source, '--host', host)).trace.steps
      .filter(({ op }) => op === 'await')
      .map((step) => step.rounds);
  assert.deepEqual(await rounds('node'), [1, 1, 2]);
  assert.deepEqual(await rounds('node10'), [1, 3, 2]);
  assert.deepEqual(await rounds('browser'), [1, 1, 2]);
});

test("a page's priorities are its reasons", async (t) => {
  const source = `requestIdleCallback(() => console.log('idle'));
    scheduler.postTask(() => console.log('background'), { priority: 'background' });
    setTimeout(() => console.log('timer'));
    scheduler.postTask(() => console.log('urgent'), { priority: 'user-blocking' });
    console.log('end');`;
  const { at } = await explain(t, source, '--host', 'browser');
  const { outside, ...queues } = at('end').queues;
  assert.deepEqual(queues, {
    idle: ['requestIdleCallback:1'],
    background: ['postTask:2'],
    normal: ['setTimeout:3'],
    'user-blocking': ['postTask:4'],
  });
  assert.deepEqual(
    ['urgent', 'timer', 'background', 'idle'].map((line) => at(line).why),
    ['higher-priority', 'timer-zero', 'background', 'idle'],
  );
  assert.equal(at('urgent').unless, undefined);
});

test('a late timer names the task that held it up', async (t) => {
  const { at, found } = await explain(
    t,
    `setTimeout(() => console.log('late'), 20);\nsetTimeout(() => block(110), 10);\n${BLOCK}`,
  );
  assert.deepEqual(at('late').late.params, { ms: 100, other: 'setTimeout (main.js:2)' });
  assert.deepEqual([found('late-timer').line, found('long-task').line], [1, 2]);
});

test('a long task is found holding up input and frames', async (t) => {
  const page = `<button>Go</button><script>setTimeout(() => { document.body.append('x'); block(200); }, 50); ${BLOCK}</script>`;
  assert.ok((await explain(t, { 'a.html': page })).found('long-task-frame').ms >= 199);
  assert.ok((await explain(t, { 'a.html': page }, '--at', '100', '--click', 'button')).found('long-task-input'));
});

test('findings name their place', async (t) => {
  const find = async (code, source, ...args) => (await explain(t, `\n${source}`, ...args)).found(code);
  for (const host of ['node', 'browser']) {
    const on = ['--host', host];
    assert.deepEqual(await find('stack-overflow', 'try { (function down() { down(); })(); } catch {}', ...on), {
      name: 'down',
      line: 2,
    });
    assert.deepEqual(await find('uncaught-error', 'setTimeout(() => { throw new TypeError("no"); })', ...on), {
      message: 'TypeError: no',
      line: 2,
    });
    assert.deepEqual(await find('unhandled-rejection', 'Promise.reject(new Error("no"))', ...on), {
      message: 'Error: no',
      line: 2,
    });
    assert.equal((await find('syntax-error', 'let let', ...on)).line, 2);
    assert.equal(
      (
        await find(
          'starvation',
          'setTimeout(() => {}); let n = 0; (function f() { if (++n < 500) queueMicrotask(f); })()',
          ...on,
        )
      ).other,
      'setTimeout (main.js:2)',
    );
    assert.equal(
      (await find('keeps-alive', 'setInterval(() => {}, 300)', '--for', '1000', ...on)).job,
      'setInterval (main.js:2)',
    );
  }
  const nested = 'let n = 0; (function f() { if (++n < 9) setTimeout(f); })()';
  assert.deepEqual(await find('clamped-timer', nested, '--host', 'browser'), {
    asked: 0,
    delay: 4,
    job: 'f (setTimeout at main.js:2)',
    line: 2,
  });
  assert.equal((await find('script-too-long', ';'.repeat(600_000))).name, 'main.js');
  assert.equal((await find('kept-alive', 'console.log(1); setTimeout(() => {}, 5000)')).line, 2);
  assert.equal((await find('never-resumed', '(async () => await new Promise(() => {}))()')).line, 2);
});

test('a rejection that is handled in time is no finding', async (t) => {
  const { trace } = await explain(t, 'const p = Promise.reject(1); queueMicrotask(() => p.catch(() => {}));');
  assert.deepEqual(trace.findings, []);
});
