'use strict';

const assert = require('node:assert/strict');
const { fork, spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const path = require('node:path');
const { describe, it } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { GYRE, gyre, project, runProgram } = require('../support/gyre.js');

const COUNT_LINES = `
  let lines = 0;
  require('readline').createInterface(process.stdin).on('line', () => lines++).on('close', () => console.log(lines));`;

for (const options of [[], ['--virtual']]) {
  describe(`standard input and signals ${options}`, () => {
    const start = (code) => spawn(GYRE, [...options, '-e', code]);
    const inShell = (command, code, cwd) =>
      runProgram('sh', ['-c', command], { cwd, env: { RUN: `${GYRE} ${options}`, CODE: code } });

    it('reads a socket, a pipe, a file and nothing', async (t) => {
      const input = 'line\n'.repeat(100_000);
      const cwd = project(t, { input });
      assert.deepEqual((await gyre([...options, '-e', COUNT_LINES], { input })).lines, ['100000']);
      const run = '$RUN -e "$CODE"';
      const { lines } = await inShell(`cat input | ${run}; ${run} < input; ${run} < /dev/null`, COUNT_LINES, cwd);
      assert.deepEqual(lines, ['100000', '100000', '0']);
    });

    it('leaves a shared pipe usable', async () => {
      const code = "process.stdin.once('data', () => process.exit())";
      const { stdout, stderr } = await inShell('(echo a; sleep 0.5; echo b) | ($RUN -e "$CODE"; cat)', code);
      assert.ok(stderr === '' && ['b\n', ''].includes(stdout), stderr);
    });

    it('runs timers while it waits for input, and lets the input beat a timeout', async () => {
      const child = start(`
        const timeout = setTimeout(console.log, 60_000, 'too late');
        setTimeout(console.log, 10, 'timer');
        process.stdin.once('data', (data) => { console.log(String(data)); clearTimeout(timeout); process.stdin.destroy(); });`);
      assert.equal(`${await once(child.stdout, 'data')}`, 'timer\n');
      await sleep(50);
      child.stdin.write('input');
      assert.equal(`${await child.stdout.toArray()}`, 'input\n');
    });

    it('wakes for a signal, and dies of one that has no listener', async () => {
      const child = start(`
        net.createServer().listen(0, '127.0.0.1', () => console.log('ready'));
        process.once('SIGINT', (name) => console.log(name));`);
      await once(child.stdout, 'data');
      child.kill('SIGINT');
      assert.equal(`${await once(child.stdout, 'data')}`, 'SIGINT\n');
      child.kill('SIGINT');
      assert.deepEqual(await once(child, 'exit'), [null, 'SIGINT']);
    });

    it('exchanges messages with a parent that is Node', async (t) => {
      const cwd = project(t, { 'echo.js': "process.once('message', (message) => process.send(message))" });
      const child = fork(path.join(cwd, 'echo.js'), { execPath: GYRE, execArgv: options, serialization: 'advanced' });
      const message = { bytes: Buffer.from('ab'), floats: new Float32Array([1.5]), set: new Set([1n]) };
      child.send(message);
      assert.deepEqual((await once(child, 'message'))[0], message);
    });
  });
}

// util-linux's `script` gives a command a terminal.
describe('a terminal', { skip: spawnSync('script', ['--version']).error && 'needs script(1)' }, () => {
  function inTerminal(command, code) {
    const child = spawn('script', ['-qec', command, '/dev/null'], {
      env: { ...process.env, SHELL: '/bin/sh', GYRE, CODE: code },
    });
    let output = '';
    child.stdout.on('data', (text) => {
      output += text;
      if (`${text}`.includes('ready')) child.stdin.write('k');
    });
    return once(child, 'close').then(() => output.split('\r\n').slice(0, -1));
  }

  it('has a size that can change', async () => {
    const lines = await inTerminal(
      'stty cols 91 rows 17; "$GYRE" -e "$CODE"',
      `console.log('%j', [process.stdout.isTTY, process.stdin.isTTY, process.stdout.getWindowSize()]);
       process.stdout.on('resize', () => console.log('%j', process.stdout.columns));
       child_process.execSync('stty cols 50', { stdio: 'inherit' });
       setImmediate(() => process.stdout.cursorTo(2) && console.log());`,
    );
    assert.deepEqual(lines, ['[true,true,[91,17]]', '50', '\x1b[3G']);
  });

  for (const ending of ['process.exit()', "process.kill(process.pid, 'SIGTERM')"]) {
    it(`gives single keys in raw mode, and is restored after ${ending}`, async () => {
      const lines = await inTerminal(
        'stty -g; "$GYRE" -e "$CODE"; stty -g',
        `process.stdin.setRawMode(true).on('data', (key) => { console.log('got ' + key); ${ending}; });
         console.log('ready');`,
      );
      assert.deepEqual(lines.slice(1, 3), ['ready', 'got k']);
      assert.equal(lines.at(-1), lines[0]);
    });
  }
});

it('loads neither node:net for tty.isatty nor undici for a message', async (t) => {
  const cwd = project(t, {
    'main.js': `
      console.log(require('tty').isatty(1), new MessageEvent('message', { data: 1 }).data);
      console.log(process.moduleLoadList.filter((name) => /^NativeModule (net|http)$/.test(name)));`,
  });
  assert.deepEqual((await gyre(['main.js'], { cwd })).lines, ['false 1', '[]']);
});
