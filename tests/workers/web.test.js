'use strict';

// What a recording of Chromium cannot show of Web Workers.

const assert = require('node:assert/strict');
const { describe, test } = require('node:test');
const { gyre, project } = require('../support/gyre.js');

for (const mode of [[], ['--virtual']]) {
  const run = (t, files, options = []) =>
    gyre([...mode, '--host', 'browser', ...options, 'main.js'], { cwd: project(t, files) });

  describe(mode[0] ?? 'live', () => {
    test('threads share memory, and only a worker may block', async (t) => {
      const { lines, exit } = await run(t, {
        'main.js': `const cells = new Int32Array(new SharedArrayBuffer(12));
          try { Atomics.wait(cells, 0, 0, 1); } catch (error) { console.log(error.name); }
          const worker = new Worker('worker.js');
          worker.postMessage(cells);
          worker.onmessage = ({ data }) => {
            console.log(data);
            if (data === 'waits') Atomics.notify(cells, 2);
          };
          Atomics.waitAsync(cells, 0, 0).value.then((outcome) => {
            console.log('page', outcome);
            Atomics.store(cells, 1, 7);
            Atomics.notify(cells, 1);
          });`,
        'worker.js': `onmessage = async ({ data: cells }) => {
          Atomics.notify(cells, 0);
          Atomics.wait(cells, 1, 0);
          postMessage(cells[1]);
          const { value } = Atomics.waitAsync(cells, 2, 0);
          postMessage('waits');
          postMessage('worker ' + (await value));
        };`,
      });
      assert.deepEqual([lines, exit], [['TypeError', 'page ok', '7', 'waits', 'worker ok'], 0]);
    });

    test('an error or a rejection that nobody handles is printed, and fails the run', async (t) => {
      for (const [source, report] of [
        ['\nthrow new Error("thrown")', /^worker.js:2:1: Uncaught Error: thrown\n/],
        ['Promise.reject(new Error("rejected"))', /^worker.js:1:16: Uncaught \(in promise\) Error: rejected\n/],
        ['let let', /^worker.js:1:5: Uncaught SyntaxError/],
      ]) {
        const { stderr, exit } = await run(t, { 'main.js': 'new Worker("worker.js")', 'worker.js': source });
        assert.match(stderr, report);
        assert.equal(exit, 1);
      }
    });

    test('a worker that fills its heap ends alone', async (t) => {
      const files = {
        'main.js': `new Worker('worker.js').onerror = (event) => {
          event.preventDefault();
          setTimeout(() => console.log(event.message));
        };`,
        'worker.js': 'for (const all = []; ; ) all.push([{}]);',
      };
      const { lines, exit } = await run(t, files, ['--heap-limit', '48', '--turn-limit', '50']);
      assert.deepEqual([lines, exit], [['Uncaught RangeError: The worker ran out of memory'], 0]);
    });

    test('a busy worker can be terminated, and --for ends one', async (t) => {
      const busy = 'postMessage(0); for (;;) Date.now();';
      const terminated = await run(t, {
        'main.js': 'const w = new Worker("w.js"); w.onmessage = () => { w.terminate(); console.log("done"); };',
        'w.js': busy,
      });
      const cutOff = await run(t, { 'main.js': 'new Worker("w.js")', 'w.js': busy }, ['--for', '200']);
      assert.deepEqual([terminated.lines, terminated.exit, cutOff.stderr, cutOff.exit], [['done'], 0, '', 0]);
    });

    test('a tab that is a script hears what another says at its start', async (t) => {
      const files = {
        'main.js': 'new BroadcastChannel("c").onmessage = ({ data }) => console.log(data)',
        'other.html': '<script>new BroadcastChannel("c").postMessage("early")</script>',
      };
      const { lines } = await run(t, files, ['--process-per', 'site', '--tab', 'other.html']);
      assert.deepEqual(lines, ['[main.js] early']);
    });

    test("a tab's worker prints under its name, and hears other tabs' workers once", async (t) => {
      const files = {
        'main.js': 'new Worker("asks.js")',
        'other.js': 'new Worker("answers.js")',
        'asks.js': `const channel = new BroadcastChannel('c');
          const asking = setInterval(() => channel.postMessage('question'), 20);
          channel.onmessage = ({ data }) => { clearInterval(asking); console.log(data); };`,
        'answers.js': `const channel = new BroadcastChannel('c');
          channel.addEventListener('message', () => channel.postMessage('answer'), { once: true });`,
      };
      for (const per of ['tab', 'site']) {
        const { lines, stderr, exit } = await run(t, files, ['--process-per', per, '--tab', 'other.js']);
        assert.deepEqual([lines, stderr, exit], [['[main.js] answer'], '', 0]);
      }
    });
  });
}
