'use strict';

// What a Node worker leaves behind.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { gyre, project } = require('../support/gyre.js');

test('a terminated worker gives back its files, sockets, watches and threads', async (t) => {
  const cwd = project(t, {
    'main.js': `const { Worker } = require('node:worker_threads');
      const { once } = require('node:events');
      const count = (kind) => require('node:fs').readdirSync('/proc/self/' + kind).length;
      (async () => {
        for (let round = 0; round < 6; round++) {
          const worker = new Worker('./holder.js');
          await once(worker, 'message');
          await worker.terminate();
          console.log(count('fd'), count('task'));
        }
      })();`,
    'holder.js': `const fs = require('node:fs');
      fs.openSync(__filename);
      fs.watch('.');
      const deflate = () => require('node:zlib').deflate(Buffer.alloc(1 << 20), deflate);
      deflate();
      fs.promises.open(__filename).then((handle) => {
        globalThis.handle = handle;
        require('node:net').createServer().listen(0, '127.0.0.1', () => require('node:worker_threads').parentPort.postMessage(0));
      });`,
  });
  const { lines, exit, stderr } = await gyre(['main.js'], { cwd });
  assert.deepEqual([exit, stderr, lines.length, new Set(lines.slice(1)).size], [0, '', 6, 1], lines.join());
});

test('a worker can be terminated at any moment of its start', async () => {
  const source = `const { Worker } = require('node:worker_threads');
    (async () => {
      let ended = 0;
      for (let spin = 0; spin < 12; spin += 0.4) {
        const worker = new Worker('setInterval(() => {}, 1)', { eval: true });
        for (const end = performance.now() + spin; performance.now() < end; );
        ended += await worker.terminate();
      }
      console.log(ended);
    })();`;
  for (const mode of [[], ['--virtual']]) {
    const { stdout, stderr, exit } = await gyre([...mode, '-e', source]);
    assert.deepEqual([stdout, stderr, exit], ['30\n', '', 0]);
  }
});

test('process.exit does not wait for a busy worker', async () => {
  const source =
    "new (require('worker_threads').Worker)('for (;;);', { eval: true }).on('online', () => process.exit(5))";
  assert.equal((await gyre(['-e', source])).exit, 5);
});

test('an error that the parent does not listen for ends the program', async () => {
  const { stderr, exit } = await gyre([
    '-e',
    `new (require('worker_threads').Worker)('throw Error("lost")', { eval: true })`,
  ]);
  assert.equal(exit, 1);
  assert.match(stderr, /Error: lost\n +at \[worker eval\]:1:7/);
});
