'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { gyre, project } = require('../support/gyre.js');
const { explore } = require('./support.js');

const CHANCE = `
  const server = require('net').createServer().listen(0, () => {
    const folder = require('fs').mkdtempSync('tmp-');
    const inContext = require('vm').runInNewContext('Math.random()');
    console.log([Date.now(), Math.random(), inContext, crypto.randomUUID(), process.pid, folder, server.address().port].join('\\n'));
    server.close();
  });`;
const RACE = `
  require('fs').stat('.', () => console.log('stat'));
  setTimeout(() => console.log('timer'), 20);`;

test('everything that is left to chance follows from the seed', async () => {
  const [first, again, other] = await Promise.all([7, 7, 8].map((seed) => gyre(['--seed', `${seed}`, '-e', CHANCE])));
  assert.deepEqual(again.lines, first.lines);
  assert.equal(first.lines.filter((line) => !other.lines.includes(line)).length, 7);

  const page = [
    '--host',
    'browser',
    '--seed',
    '7',
    '-e',
    'console.log(Date.now(), Math.random(), crypto.randomUUID())',
  ];
  assert.equal((await gyre(page)).stdout, (await gyre(page)).stdout);
});

// Users store tokens, so these must go on passing as they are.
const STORED = require('./stored_tokens.json');
for (const { name, token, options, code, stdout } of STORED) {
  test(`a stored token replays: ${name}`, async () => {
    const { lines, exit } = await gyre([...options, '--schedule', token, '-e', code]);
    assert.deepEqual([lines, exit], [stdout, 0]);
  });
}

test('a malformed token is a usage error', async () => {
  const { token } = STORED[0];
  const reasons = {
    '': /begins with g1/,
    g2abc: /newer release/,
    [token.slice(0, -1)]: /cut short or mistyped/,
    [`${token} `]: /character/,
  };
  for (const [given, reason] of Object.entries(reasons)) {
    const { stdout, stderr, exit } = await gyre(['--schedule', given, '-e', 'console.log(1)']);
    assert.deepEqual([stdout, exit], ['', 2]);
    assert.match(stderr, reason);
  }
  for (const options of [
    ['--seed', '-1'],
    ['--seed', '1.5'],
    ['--slack', 'nan'],
    ['--seed', '1', '--schedule', token],
  ]) {
    assert.equal((await gyre([...options, '-e', '1'])).exit, 2, options.join(' '));
  }
});

test('a token that does not fit names the step', async () => {
  const { schedule } = (await explore(['-e', RACE])).outcomes[1];
  const changed = {
    'setTimeout(() => {}, 5); setTimeout(() => {}, 9)':
      /step \d: the schedule expects .*, but the program has come to the/,
    'console.log(1)': /step 1: the program has ended/,
  };
  for (const [code, message] of Object.entries(changed)) {
    for (const command of ['run', 'explain']) {
      const { stderr, exit } = await gyre([command, '--schedule', schedule, '-e', code]);
      assert.equal(exit, 3);
      assert.match(stderr, message);
    }
  }
});

test('explain follows a token as run does', async () => {
  for (const { schedule, stdout } of (await explore(['-e', RACE])).outcomes) {
    const trace = JSON.parse((await gyre(['explain', '--format', 'json', '--schedule', schedule, '-e', RACE])).stdout);
    assert.deepEqual(trace.stdout, stdout);
  }
});

test('a run is the same alone as after 1,000 others in its process, some of them aborted', async (t) => {
  const cwd = project(t, {
    'inner/keep': '',
    'main.js': `
      const fs = require('fs');
      const log = (name) => console.log(name, performance.now(), Math.random());
      console.log(globalThis.left, [].left, process.env.LEFT, process.cwd(), process.umask(), fs.existsSync('left'), new Date(0).getHours());
      globalThis.left = Array.prototype.left = process.env.LEFT = 'over';
      if (Math.random() < 0.005) process.env.TZ = 'Asia/Tokyo';
      fs.writeFileSync('left', '');
      process.umask(0o77);
      process.chdir('inner');
      fs.writeFile('file', 'text', () => log('written'));
      setInterval(log, 30, 'interval').unref();
      setTimeout(() => {
        queueMicrotask(() => log('microtask'));
        if (Math.random() < 0.3) process.exit(0);
        if (Math.random() < 0.3) throw new Error('thrown');
      }, 10);`,
  });
  const { outcomes } = await explore(['--jobs', '1', '--runs', '1010', 'main.js'], { cwd });
  assert.equal(new Set(outcomes.map(({ stdout }) => stdout[0])).size, 1);
  const late = outcomes.filter(({ firstRun }) => firstRun > 1000);
  assert.ok(late.length >= 5);
  for (const { schedule, stdout, exit } of late) {
    const alone = await gyre(['--schedule', schedule, 'main.js'], { cwd });
    assert.deepEqual([alone.lines, alone.exit], [stdout, exit]);
  }
});
