'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const net = require('node:net');
const path = require('node:path');
const { once } = require('node:events');
const { describe, it } = require('node:test');
const { gyre, project, runProgram } = require('../support/gyre.js');

const program = (name) => path.join(__dirname, 'programs', name);
const SEEDS = [1, 2, 3, 4, 5, 6];
const STEPS = '150';

describe('real and simulated sockets', () => {
  for (const seed of SEEDS) {
    it(`give Node's results and errors for random operations, seed ${seed}`, async (t) => {
      const cwd = project(t, {});
      const args = [program('random_sockets.js'), `${seed}`, STEPS];
      const node = await runProgram(process.execPath, args, { cwd });
      assert.match(node.stdout, /flood true/);
      assert.deepEqual(await gyre(args, { cwd }), node);
      assert.deepEqual((await gyre(['--virtual', ...args], { cwd })).lines, node.lines);
      assert.deepEqual(fs.readdirSync(cwd), []);
    });
  }

  it('run an Express server with its own client', async () => {
    const node = await runProgram(process.execPath, [program('express_app.js')]);
    assert.equal(node.lines.length, 6);
    for (const options of [[], ['--virtual']])
      assert.deepEqual(await gyre([...options, program('express_app.js')]), node);
  });

  for (const options of [[], ['--virtual']]) {
    it(`hold a writer back for a slow reader ${options}`, async () => {
      const { lines } = await gyre([...options, program('slow_reader.js')]);
      const { read, mostAhead } = JSON.parse(lines[0]);
      assert.equal(read, 96 << 20);
      assert.ok(mostAhead < 48 << 20, `The writer was ${mostAhead} bytes ahead.`);
    });
  }
});

describe('the simulated network', () => {
  const WAY_OUT = /with --virtual .* Run without --virtual/;
  const virtual = (code) => gyre(['--virtual', '-e', code]);

  it('skips a minute of retries and timeouts', async () => {
    const mocha = [require.resolve('mocha/bin/mocha.js'), '--timeout', '40s', '--reporter', 'json'];
    const { stdout, exit } = await gyre(['--virtual', ...mocha, program('patient_suite.js')]);
    assert.equal(exit, 0, stdout);
    const { passes, duration } = JSON.parse(stdout).stats;
    assert.ok(passes === 4 && duration > 60_000, stdout);
  });

  for (const attempt of [
    "net.connect(80, '192.0.2.1')",
    "net.connect(80, '2001:db8::1')",
    "net.connect(80, 'example.invalid')",
    "net.createServer().listen(80, '192.0.2.1')",
    "https.get('https://example.invalid/')",
    "fetch('https://example.invalid/')",
    "dns.promises.lookup('example.invalid')",
    "child_process.exec('true')",
    "child_process.execSync('true')",
  ]) {
    it(`refuses ${attempt}`, async () => {
      const { stderr, exit } = await virtual(attempt);
      assert.match(stderr, WAY_OUT);
      assert.match(stderr, /ERR_GYRE_SIMULATED/);
      assert.equal(exit, 1);
    });
  }

  it('lets the loop live on after a refusal', async () => {
    const { lines } = await virtual(`
      net.connect(80, '192.0.2.1').on('error', ({ code }) => console.log(code)).on('close', () => console.log('close'));
      setTimeout(console.log, 1000, 'timer');`);
    assert.deepEqual(lines, ['ERR_GYRE_SIMULATED', 'close', 'timer']);
  });

  it('does not reach a real server, and says why', async (t) => {
    const server = net.createServer(() => assert.fail('The connection was real.')).listen(0, '127.0.0.1');
    t.after(() => server.close());
    await once(server, 'listening');
    const { stdout } = await virtual(
      `net.connect(${server.address().port}, 'localhost').on('error', (error) => console.log(error.message))`,
    );
    assert.match(stdout, /^connect ECONNREFUSED/);
    assert.match(stdout, WAY_OUT);
  });

  it('takes 50 microseconds each way', async () => {
    const { stdout } = await virtual(`
      const server = net.createServer((socket) => socket.pipe(socket)).listen(0, () => {
        let trips = 0;
        const start = performance.now();
        const client = net.connect(server.address().port).on('data', () => ++trips < 1000 ? client.write('x') : client.end());
        client.on('end', () => server.close(() => console.log(performance.now() - start))).write('x');
      });`);
    assert.ok(Number(stdout) >= 100 && Number(stdout) < 105, stdout);
  });

  it('serves both IP versions from one listener', async () => {
    const { lines } = await virtual(`
      const server = net.createServer((socket) => socket.end(socket.remoteAddress)).listen(8080, async () => {
        for (const host of ['127.0.0.1', '::1', '0.0.0.0']) console.log(String(await net.connect(8080, host).toArray()));
        net.createServer().listen(8080, '127.0.0.1').on('error', ({ code }) => server.close(() => console.log(code)));
      });`);
    assert.deepEqual(lines, ['::ffff:127.0.0.1', '::1', '::ffff:127.0.0.1', 'EADDRINUSE']);
  });
});
