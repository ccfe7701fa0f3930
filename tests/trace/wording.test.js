'use strict';

// What `explain` and `compare` say must be true, and must name the right callback.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { gyre, project } = require('../support/gyre.js');
const { explain } = require('./support.js');

/** The report, on one line. */
async function report(t, source, ...args) {
  const { stdout } = await gyre([...args, 'main.js'], { cwd: project(t, { 'main.js': source }) });
  return stdout.replace(/\s+/g, ' ');
}

test('rejections are reported in a row of their own', async (t) => {
  const rejects = `Promise.reject(new Error('x')); Promise.resolve().then(() => console.log('p'));`;
  assert.match(
    await report(t, rejects, 'explain'),
    /> p report rejections rejections are reported once .* 2> Error: x/,
  );
  for (const host of ['node', 'node10']) {
    const source = `process.on('unhandledRejection', () => console.log('heard')); ${rejects}`;
    assert.equal((await explain(t, source, '--host', host)).at('heard').why, 'rejections');
  }
  assert.doesNotMatch(await report(t, 'Promise.reject().catch(() => {})', 'explain'), /rejections/);
});

test('the verdict tells of a file operation that overlaps the program', async (t) => {
  const fs = `const fs = require('fs');`;
  assert.match(
    await report(t, `${fs} fs.writeFile('a', '', () => {}); console.log(fs.existsSync('a'));`, 'explain'),
    /order of callbacks is guaranteed.* writeFile \(line 1\) was under way while the program ran/,
  );
  const inTurn = `${fs} fs.writeFile('a', '', () => { console.log(fs.existsSync('a')); });`;
  assert.doesNotMatch(await report(t, inTurn, 'explain'), /under way/);
});

test('a generator that is told to return does not throw', async (t) => {
  const generators = `function* g() { try { yield 1; } finally { // Last of all.
      console.log('f'); } }
    function* outer() { try { yield* g(); } finally { console.log('o'); } }`;
  for (const [use, throws] of [
    ['for (const v of g()) break;', 0],
    ['const it = outer(); it.next(); it.return(7);', 0],
    ['const it = g(); it.next(); try { it.throw(new Error()); } catch {}', 1],
  ]) {
    const { trace } = await explain(t, generators + use);
    assert.equal(trace.steps.filter(({ op }) => op === 'throw').length, throws, use);
  }
});

test('compare knows which hosts survive a rejection', async (t) => {
  const text = await report(t, `Promise.reject(new Error('x')); setTimeout(() => console.log('later'), 1)`, 'compare');
  assert.equal(text.match(/Rule An unhandled rejection ends the program/g).length, 2);
});

test('compare gives each host the same random numbers and date', async (t) => {
  const source = 'console.log(Math.random(), Math.floor(Date.now() / 1000))';
  assert.match(await report(t, source, 'compare'), /same on each host/);
});

test('a finding of several lines is joined, and keeps its paths whole', async (t) => {
  const text = await report(t, 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)', 'explain');
  assert.match(text, /Atomics\.notify; the main thread is in Atomics\.wait at \S+\/main\.js:1/);
});

test('the verdict names an unreferenced timer that could have run', async (t) => {
  const source = `setTimeout(() => console.log('a'), 5);\nsetTimeout(() => console.log('b'), 6).unref();`;
  assert.match(await report(t, source, 'explain'), /did not wait for setTimeout \(line 2\), which is unreferenced/);
});

test("a server's handler is named, and does not race with itself", async (t) => {
  const source = `const server = require('http').createServer(function answer(request, response) { response.end(); });
    server.listen(0, () => fetch('http://127.0.0.1:' + server.address().port).then(() => server.close()));`;
  const text = await report(t, source, 'explain');
  assert.match(text, /listen \(line 2\) → answer \(line 1\)/);
  assert.match(text, /has arrived for it \? a race: another callback of listen/);
});

test('a function gets one long-task finding, under its name', async (t) => {
  const source = `function work() { for (const end = Date.now() + 60; Date.now() < end; ); }
    setTimeout(work);
    setTimeout(work);`;
  const { trace } = await explain(t, source, '--host', 'browser');
  const long = trace.findings.filter(({ code }) => code.startsWith('long-task'));
  assert.equal(long.length, 1);
  assert.match(long[0].params.job, /^work \(setTimeout at main\.js:[23]\)$/);
});
