'use strict';

// What the system refuses becomes an error that the program can handle.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { GYRE, gyre, project, runProgram } = require('../support/gyre.js');

const runAfter = (prefix, code, options) =>
  runProgram('bash', ['-c', `${prefix} "$@"`, 'bash', GYRE, '-e', code], options);

const NEEDS_DESCRIPTORS = {
  listen: `const server = net.createServer().on('error', done).listen(0, '127.0.0.1', () => server.close(done));`,
  spawn: `children.spawn('true').on('error', done).on('exit', () => done());`,
  spawnSync: `done(children.spawnSync('true').error);`,
};

for (const [name, code] of Object.entries(NEEDS_DESCRIPTORS)) {
  test(`${name} fails with EMFILE until there are enough descriptors`, async () => {
    const { stdout, exit } = await runAfter(
      'ulimit -n 64;',
      `const [fs, net, children] = ['fs', 'net', 'child_process'].map((name) => require(name));
      const taken = [];
      try { for (;;) taken.push(fs.openSync('/dev/null')); } catch {}
      const attempt = () => { ${code} };
      function done(error) {
        console.log(error?.code ?? 'done');
        if (!error) return;
        fs.closeSync(taken.pop());
        setTimeout(attempt);
      }
      attempt();`,
    );
    assert.match(stdout, /^(EMFILE\n)+done\n$/);
    assert.equal(exit, 0);
  });
}

test('a write past ulimit -f fails with EFBIG', async (t) => {
  const code = `try { require('fs').writeFileSync('large', Buffer.alloc(1e5)); } catch (error) { console.log(error.code); }`;
  assert.equal((await runAfter('ulimit -f 8;', code, { cwd: project(t, {}) })).stdout, 'EFBIG\n');
});

test('signals that the parent had blocked still arrive', async () => {
  const code = `require('child_process').exec('exit 3', (error) => console.log(error.code));`;
  assert.equal((await runAfter('exec env --block-signal=CHLD', code)).stdout, '3\n');
});

test('zlib streams that nobody closes are collected before they pile up', async () => {
  const { lines } = await gyre([
    '-e',
    `const { createDeflate } = require('zlib');
    const first = new WeakRef(createDeflate());
    let made = 0;
    (function makeMore() {
      for (let count = 0; count < 100; count++, made++) createDeflate();
      if (made < 3000) setImmediate(makeMore);
      else console.log(first.deref() === undefined);
    })();`,
  ]);
  assert.deepEqual(lines, ['true']);
});

test('a time limit that is not a number is a usage error', async () => {
  for (const options of [
    ['explain', '--max-time'],
    ['--virtual', '--turn-limit'],
  ]) {
    assert.equal((await gyre([...options, 'nan', '-e', ''])).exit, 2);
  }
});
