'use strict';

// Workers on virtual time, where they take turns.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { gyre, project } = require('../support/gyre.js');

const HEAD = "const { Worker, isMainThread, parentPort, threadId, workerData } = require('node:worker_threads');\n";

const run = (t, source, options = []) =>
  gyre(['--virtual', ...options, 'main.js'], { cwd: project(t, { 'main.js': HEAD + source }) });

test('hours of sleep in a worker are skipped, on the one clock', async (t) => {
  const { lines, exit } = await run(
    t,
    `const HOUR = 3_600_000;
    const start = workerData ?? Date.now();
    const hours = () => Math.round((Date.now() - start) / HOUR);
    if (isMainThread) {
      new Worker(__filename, { workerData: start }).on('message', (text) => console.log(text, hours()));
      setTimeout(() => console.log('parent', hours()), 2 * HOUR);
    } else {
      setTimeout(() => {
        parentPort.postMessage('timer ' + hours());
        const outcome = Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2 * HOUR);
        parentPort.postMessage(outcome + ' ' + hours());
      }, HOUR);
    }`,
  );
  assert.deepEqual([lines, exit], [['timer 1 1', 'parent 2', 'timed-out 3 3'], 0]);
});

test('a racy program prints the same in 100 runs', async (t) => {
  const cwd = project(t, {
    'main.js': `${HEAD}
    if (isMainThread) {
      const cells = new Int32Array(new SharedArrayBuffer(4));
      const seen = [];
      for (let i = 0; i < 3; i++) new Worker(__filename, { workerData: cells }).on('message', (note) => seen.push(note));
      process.on('exit', () => console.log(seen.join(), cells[0], performance.now()));
    } else {
      const step = (left) => {
        for (let i = 0; i < 150; i++) Atomics.store(workerData, 0, Atomics.load(workerData, 0) + 1);
        parentPort.postMessage(threadId + ':' + workerData[0]);
        if (left > 0) [setImmediate, setTimeout, (next) => require('fs').stat('.', next)][left % 3](() => step(left - 1));
      };
      step(6);
    }`,
  });
  const outputs = new Set();
  for (let round = 0; round < 25; round++) {
    const runs = await Promise.all(Array.from({ length: 4 }, () => gyre(['--virtual', 'main.js'], { cwd })));
    for (const { stdout, stderr, exit } of runs) outputs.add(`${exit} ${stderr}${stdout}`);
  }
  assert.equal(outputs.size, 1, [...outputs].join(''));
  assert.match([...outputs][0], /^0 (\d:\d+,){20}\d:\d+ \d+ [\d.]+\n$/);
});

test('a deadlock ends the run with the line of each agent', async (t) => {
  const { stdout, stderr, exit } = await run(
    t,
    `const cells = workerData ?? new Int32Array(new SharedArrayBuffer(8));
    if (isMainThread) {
      console.log('before');
      new Worker(__filename, { workerData: cells });
      Atomics.wait(cells, 0, 0);
    } else Atomics.wait(cells, 1, 0);`,
  );
  assert.deepEqual([stdout, exit], ['before\n', 3]);
  assert.match(
    stderr,
    /deadlock.*\n +the main thread is in Atomics.wait at .*main.js:6\n +worker 1 is in .*main.js:7\n/,
  );
});

test('an unreferenced interval does not hide a deadlock', async (t) => {
  const { stderr, exit } = await run(
    t,
    `if (isMainThread) {
      new Worker(__filename);
      setInterval(() => {}, 1000).unref();
    } else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`,
  );
  assert.equal(exit, 3);
  assert.match(stderr, /deadlock/);
});

test('work on shared memory is not taken for a spin, and a spin of an hour ends', async (t) => {
  const { lines } = await run(
    t,
    `const cells = workerData ?? new Int32Array(new SharedArrayBuffer(8));
    if (isMainThread) {
      new Worker(__filename, { workerData: cells }).on('message', console.log);
      setTimeout(() => Atomics.store(cells, 1, 1), 3_600_000);
    } else {
      for (let i = 0; i < 1e6 && Atomics.load(cells, 1) === 0; i++) Atomics.add(cells, 0, 1);
      parentPort.postMessage(performance.now() < 1000);
      while (Atomics.load(cells, 1) === 0);
      parentPort.postMessage(Math.round(performance.now() / 60_000));
    }`,
  );
  assert.deepEqual(lines, ['true', '60']);
});

test('polling a port, and Atomics in a vm context, let the others run', async (t) => {
  const { lines, exit } = await run(
    t,
    `const cells = workerData ?? new Int32Array(new SharedArrayBuffer(4));
    if (isMainThread) {
      const worker = new Worker(__filename, { workerData: cells }).on('message', console.log);
      setTimeout(() => Atomics.notify(cells, 0), 60_000);
      setTimeout(() => worker.postMessage('polled'), 60_010);
    } else {
      parentPort.postMessage(require('node:vm').runInNewContext('Atomics.wait(cells, 0, 0)', { cells }));
      let got;
      while (!got) got = require('worker_threads').receiveMessageOnPort(parentPort);
      parentPort.postMessage(got.message);
    }`,
  );
  assert.deepEqual([lines, exit], [['ok', 'polled'], 0]);
});

test('an unreferenced worker that waits forever is no deadlock', async (t) => {
  const { exit, stderr } = await run(
    t,
    `if (isMainThread) {
      new Worker(__filename).unref();
      setTimeout(() => {}, 1000);
    } else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`,
  );
  assert.deepEqual([exit, stderr], [0, '']);
});

test('a worker that never yields ends the run with its line', async (t) => {
  const source = `if (isMainThread) new Worker(__filename);
    else for (;;);`;
  const { stderr, exit } = await run(t, source, ['--turn-limit', '1']);
  assert.equal(exit, 3);
  assert.match(
    stderr,
    /worker 1 has not let.*--turn-limit.*\n +the main thread waits.*\n +worker 1 runs at .*main.js:3\n/,
  );
});

test('workers that spin on the clock or on Atomics, or wait, can be terminated', async (t) => {
  const { lines, exit } = await run(
    t,
    `const cells = 'new Int32Array(new SharedArrayBuffer(4))';
    for (const source of ['for (;;) Date.now()', 'for (const c = ' + cells + '; ; ) Atomics.load(c, 0)', 'Atomics.wait(' + cells + ', 0, 0)']) {
      const worker = new Worker(source, { eval: true });
      setTimeout(() => worker.terminate().then(console.log), 30);
    }`,
  );
  assert.deepEqual([lines, exit], [['1', '1', '1'], 0]);
});

test('workers see the files that the parent keeps in memory', async (t) => {
  const { lines } = await run(
    t,
    `require('fs').writeFileSync('made.js', 'console.log("found")');
    new Worker('./made.js');`,
  );
  assert.deepEqual(lines, ['found']);
});
