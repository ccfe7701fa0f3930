'use strict';

const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { GYRE, project } = require('../support/gyre.js');

const options = { timeout: 60_000 };

function readProc(pid, name) {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

const isAlive = (pid) => /\) [^Z]/.test(readProc(pid, 'stat'));

async function until(condition) {
  while (!condition()) await sleep(10);
}

/** Starts gyre with a server whose responses wait until the test sends them. Each page knows it as SERVER. */
async function start(t, args, scripts) {
  const waiting = [];
  const server = http.createServer((_, response) => waiting.push(response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const prelude = `const SERVER = 'http://127.0.0.1:${server.address().port}/'; console.log('open');`;
  const pages = Object.entries(scripts).map(([name, code]) => [
    name,
    `<script type="module">${prelude}${code}</script>`,
  ]);
  const cwd = project(t, Object.fromEntries(pages));
  const child = spawn(GYRE, args, { cwd, env: { ...process.env, no_proxy: '*' } });
  t.after(() => {
    child.kill('SIGKILL');
    server.closeAllConnections();
    server.close();
  });
  const run = { child, waiting, stdout: '', stderr: '', ended: once(child, 'close') };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (text) => {
      run[name] += text;
    });
  }
  /** The ids of gyre's children, by their arguments. */
  run.children = () => {
    const ids = fs.readdirSync('/proc').filter((id) => readProc(id, 'status').includes(`\nPPid:\t${child.pid}\n`));
    return Object.fromEntries(
      ids.map((id) => [readProc(id, 'cmdline').split('\0').slice(1, -1).join(' '), Number(id)]),
    );
  };
  await until(() => run.stdout.match(/open/g)?.length === pages.length);
  return run;
}

const WAITS = 'setTimeout(() => {}, 60_000)';
const NETWORK = '--process-type=network';
const rendererOf = (names) => `--process-type=renderer ${names}`;

for (const [unit, renderers] of [
  ['tab', ['a.html', 'b.html', 'other/c.html']],
  ['site', ['a.html b.html', 'other/c.html']],
]) {
  test(`there is a network process, and a renderer for each ${unit}`, options, async (t) => {
    const args = ['--process-per', unit, '--tab', 'b.html', '--tab', 'other/c.html', 'a.html'];
    const run = await start(t, args, { 'a.html': WAITS, 'b.html': '', 'other/c.html': '' });
    assert.deepEqual(Object.keys(run.children()).sort(), [NETWORK, ...renderers.map(rendererOf)]);
  });
}

test('a single page stays in one process', options, async (t) => {
  assert.deepEqual((await start(t, ['--process-per', 'site', 'a.html'], { 'a.html': WAITS })).children(), {});
});

test('a killed renderer is reported, and the other tabs finish', options, async (t) => {
  const run = await start(t, ['--tab', 'b.html', 'a.html'], {
    'a.html': `console.log(await (await fetch(SERVER)).text()); localStorage.after = 1`,
    'b.html': 'for (;;);',
  });
  const children = run.children();
  process.kill(children[rendererOf('b.html')], 'SIGKILL');
  await until(() => run.stderr !== '' && run.waiting.length === 1);
  run.waiting[0].end('finished');
  assert.deepEqual(await run.ended, [1, null]);
  assert.equal(run.stderr, 'gyre: the renderer process of b.html was killed by signal 9\n');
  assert.match(run.stdout, /^\[a\.html\] finished$/m);
  assert.deepEqual(Object.values(children).filter(isAlive), []);
});

test('a killed network process fails its requests, and is replaced', options, async (t) => {
  const run = await start(t, ['--tab', 'b.html', 'a.html'], {
    'a.html': `await fetch(SERVER).catch((error) => console.log(error.name));
      console.log((await fetch('b.html')).status, await (await fetch(SERVER)).text());`,
    'b.html': '',
  });
  await until(() => run.waiting.length === 1);
  const first = run.children()[NETWORK];
  process.kill(first, 'SIGKILL');
  await until(() => run.waiting.length === 2);
  assert.ok(![first, undefined].includes(run.children()[NETWORK]));
  run.waiting[1].end('again');
  assert.deepEqual(await run.ended, [0, null]);
  assert.match(run.stdout, /\[a\.html\] TypeError\n\[a\.html\] 200 again\n$/);
  assert.match(run.stderr, /^gyre: the network process was killed by signal 9/);
});

for (const signal of ['SIGKILL', 'SIGTERM']) {
  test(`no process outlives gyre after ${signal}, be it busy or stopped`, options, async (t) => {
    const run = await start(t, ['--tab', 'b.html', 'a.html'], { 'a.html': 'for (;;);', 'b.html': WAITS });
    const children = run.children();
    assert.equal(Object.keys(children).length, 3);
    process.kill(children[rendererOf('b.html')], 'SIGSTOP');
    run.child.kill(signal);
    await until(() => !Object.values(children).some(isAlive));
    assert.deepEqual(await run.ended, [null, signal]);
  });
}
