'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { test } = require('node:test');
const { gyre, project } = require('../support/gyre.js');

// Opening a named pipe blocks until its other end is opened, so each reader holds a thread.
function withBlockedReaders(t, readers, env) {
  const cwd = project(t, {});
  const pipes = Array.from({ length: readers }, (_, index) => `pipe${index}`);
  execFileSync('mkfifo', pipes, { cwd });
  const code = `(async () => {
    const pipes = ${JSON.stringify(pipes)};
    const reads = pipes.map((pipe) => fs.promises.readFile(pipe, 'utf8'));
    for (let i = 0; i < 200; i++) await Promise.all(Array.from({ length: i % 7 }, () => fs.promises.stat('.')));
    for (const pipe of pipes.toReversed()) await fs.promises.writeFile(pipe, pipe);
    console.log((await Promise.all(reads)).join() === pipes.join());
  })()`;
  return gyre(['-e', code], { cwd, env });
}

test('three blocked jobs do not hold up the rest', async (t) => {
  assert.deepEqual((await withBlockedReaders(t, 3)).lines, ['true']);
});

test('UV_THREADPOOL_SIZE adds threads', async (t) => {
  assert.deepEqual((await withBlockedReaders(t, 8, { UV_THREADPOOL_SIZE: '9' })).lines, ['true']);
});

test('one thread finishes jobs in the order of their start', async () => {
  const code = `const order = [];
    crypto.subtle.digest('SHA-512', Buffer.alloc(1 << 24)).then(() => order.push('slow'));
    fs.stat('.', () => order.push('quick'));
    process.on('exit', () => console.log(order.join()));`;
  assert.deepEqual((await gyre(['-e', code], { env: { UV_THREADPOOL_SIZE: '1' } })).lines, ['slow,quick']);
});

test('no job of seeded bursts and pauses is lost', async () => {
  const code = `(async () => {
    let state = 1, started = 0, finished = 0;
    const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
    for (let round = 0; round < 2000; round++) {
      const jobs = Array.from({ length: below(12) }, () => {
        started++;
        for (const end = performance.now() + below(60) / 1000; performance.now() < end; );
        return fs.promises.access('.').then(() => finished++);
      });
      await Promise.all(jobs);
    }
    console.log(started === finished);
  })()`;
  assert.deepEqual((await gyre(['-e', code])).lines, ['true']);
});
