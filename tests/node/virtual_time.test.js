'use strict';

// Each program here would take hours if it really waited, and so would run into the tests' time limit.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { gyre } = require('../support/gyre.js');

const PRELUDE = 'import { setTimeout as sleep } from "node:timers/promises"; const HOUR = 3_600_000;';

async function printed(code) {
  const { lines, stderr, exit } = await gyre(['--virtual', '-e', PRELUDE + code]);
  assert.deepEqual({ stderr, exit }, { stderr: '', exit: 0 });
  return lines;
}

test('every way of telling the time sees the same hour pass', async () => {
  const lines = await printed(`
    const clocks = [Date.now, () => +new Date(), () => performance.now(), () => Number(process.hrtime.bigint()) / 1e6,
      () => process.hrtime()[0] * 1e3, () => process.uptime() * 1e3, () => performance.timeOrigin + performance.now(),
      () => new Event('e').timeStamp, () => performance.mark('m').startTime];
    const before = clocks.map((read) => read());
    await sleep(HOUR);
    console.log(clocks.map((read, i) => Math.floor(read() - before[i])).join());`);
  assert.deepEqual(lines, [Array(9).fill(3_600_000).join()]);
});

test('the clock starts at the real date', async () => {
  const before = Date.now();
  const [start] = await printed('console.log(Date.now())');
  assert.ok(before <= Number(start) && Number(start) <= Date.now());
});

test('intervals, AbortSignal.timeout and Atomics.waitAsync keep their places on one clock', async () => {
  const lines = await printed(`
    const say = (text) => console.log(text, Math.round(performance.now() / 60_000));
    const beat = setInterval(say, HOUR, 'beat');
    Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1.5 * HOUR).value.then(say);
    await sleep(9 * HOUR, null, { signal: AbortSignal.timeout(2.5 * HOUR) }).catch(({ cause }) => say(cause.name));
    clearInterval(beat);`);
  assert.deepEqual(lines, ['beat 60', 'timed-out 90', 'beat 120', 'TimeoutError 150']);
});

test('busy-waiting and polling end', async () => {
  const lines = await printed(`
    for (const end = Date.now() + HOUR; Date.now() < end; );
    for (const end = performance.now() + HOUR; performance.now() < end; ) await null;
    for (const end = Date.now() + HOUR; Date.now() < end; ) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5000);
    let rang = false;
    setTimeout(() => { rang = true; }, HOUR);
    while (!rang) await new Promise(setImmediate);
    console.log(Math.round(performance.now() / 60_000));`);
  assert.deepEqual(lines, ['240']);
});

test('reading the clock for many records does not make timeouts fire', async () => {
  const lines = await printed(`
    const timeout = setTimeout(() => console.log('timed out'), 1000);
    Array.from({ length: 100_000 }, () => new Date());
    await sleep(1);
    clearTimeout(timeout);
    console.log('in time');`);
  assert.deepEqual(lines, ['in time']);
});

test('the clock does not jump past a file read or a Wasm compilation', async () => {
  const lines = await printed(`
    const inTime = (work) => Promise.race([work.then(() => 'in time'), sleep(5000, 'timed out')]);
    console.log(await inTime((await import('node:fs/promises')).readFile(process.execPath)));
    console.log(await inTime(WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))));`);
  assert.deepEqual(lines, ['in time', 'in time']);
});

test('the loop is idle for the time that it skips', async () => {
  const lines = await printed('await sleep(HOUR); console.log(Math.round(performance.eventLoopUtilization().idle))');
  assert.deepEqual(lines, ['3600000']);
});

test('--for ends a module that is still waiting as a success', async () => {
  const { stderr, exit } = await gyre(['--virtual', '--for', '100', '-e', `${PRELUDE} await sleep(HOUR)`]);
  assert.deepEqual({ stderr, exit }, { stderr: '', exit: 0 });
});

test('a timer that repeats forever ends with exit 3', async () => {
  const { stderr, exit } = await gyre(['--virtual', '-e', 'setInterval(() => {}, 2 ** 30)']);
  assert.match(stderr, /^gyre: the virtual clock has run for 200 years/);
  assert.equal(exit, 3);
});
