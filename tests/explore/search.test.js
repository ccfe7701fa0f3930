'use strict';

const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const path = require('node:path');
const { test } = require('node:test');
const { GYRE, gyre, project, runProgram } = require('../support/gyre.js');
const { explore, outputsOf } = require('./support.js');

const MANY_ORDERS = `for (const name of 'abcdefg') require('fs').stat('.', () => console.log(name))`;
/** Runs `code` only if the timer beats the file. */
const ifLate = (code) => `
  let isDone = false;
  require('fs').stat('.', () => { isDone = true; });
  setTimeout(() => { console.log(isDone); if (!isDone) { ${code} } }, 20);`;

test('the report does not depend on the number of jobs', async () => {
  const [one, three] = await Promise.all(
    ['1', '3'].map((jobs) => explore(['--runs', '100', '--jobs', jobs, '-e', MANY_ORDERS])),
  );
  assert.deepEqual(three, one);
  assert.deepEqual([one.runs, one.exhausted], [100, false]);
});

test('four shards together are one search', async () => {
  const args = ['--runs', '60', '-e', MANY_ORDERS];
  const whole = await explore(args);
  const combined = new Map();
  for (const shard of [1, 2, 3, 4]) {
    const { runs, outcomes } = await explore(['--shard', `${shard}/4`, ...args]);
    assert.equal(runs, 15);
    for (const { stdout, count, firstRun } of outcomes) {
      const [sum, first] = combined.get(stdout.join()) ?? [0, firstRun];
      combined.set(stdout.join(), [sum + count, Math.min(first, firstRun)]);
    }
  }
  assert.deepEqual(
    combined,
    new Map(whole.outcomes.map(({ stdout, count, firstRun }) => [stdout.join(), [count, firstRun]])),
  );
});

test('the text report says what a failure needs, and its commands can be pasted', async (t) => {
  const name = `it's $HOME.js`;
  const cwd = project(t, { [name]: ifLate(`throw new Error(process.argv[2])`) });
  const { stdout, exit } = await gyre(['explore', '--runs=50', '--host', 'node', name, '--json; a b'], { cwd });
  assert.equal(exit, 1);
  assert.match(stdout, /^2 outcomes in \d+ runs, 1 failing\. Every order was tried\./);
  assert.match(stdout, /It needs the `stat` at it's \$HOME\.js:3 to finish 2\d ms late\./);
  assert.match(stdout, /First difference: callback 2 is the timer set at .*:4, where a passing run has the `stat`/);
  const replay = await runProgram('sh', ['-c', /Replay: +(.*)/.exec(stdout)[1]], { cwd });
  assert.deepEqual([replay.lines, replay.exit], [['false'], 1]);
  assert.match(replay.stderr, /Error: --json; a b/);
  assert.equal((await runProgram('sh', ['-c', /Explain: +(.*)/.exec(stdout)[1]], { cwd })).exit, 0);
});

test('--expect-stable fails if outputs differ, but not for printed durations', async () => {
  assert.equal((await explore(['-e', ifLate('')])).exit, 0);
  assert.equal((await explore(['--expect-stable', '-e', ifLate('')])).exit, 1);
  const timed = `console.time('stat'); const start = Date.now();
    require('fs').stat('.', () => { console.timeEnd('stat'); console.log('took', Date.now() - start, 'ms'); })`;
  assert.equal((await explore(['--expect-stable', '-e', timed])).exit, 0);
  const labelled = `Date.now(); for (const ms of [20, 10]) setTimeout(() => console.log(ms + 'ms'), ms)`;
  assert.deepEqual(outputsOf(await explore(['-e', labelled])), ['10ms 20ms', '20ms 10ms']);
});

const DISASTERS = {
  'an endless loop': ['for (;;);', /hangs.*stopped at \[eval\]:\d/s, 3],
  'endless microtasks': ['(function again() { queueMicrotask(again); })();', /hangs/, 3],
  'endless allocation': ['for (const all = []; ; ) all.push(new Array(1e5).fill(0));', /out of memory/, 3],
  'endless output': [`for (;;) console.log('x'.repeat(1e6));`, /printed more than 16 MiB/, 3],
  'a crash': ['process.abort();', /signal 6/, 134],
};
for (const [name, [code, cause, exit]] of Object.entries(DISASTERS)) {
  test(`${name} is an outcome, and the search goes on`, async () => {
    const limits = ['--heap-limit', '32', '--run-limit', '0.3'];
    const report = await explore([...limits, '--runs', '4', '-e', ifLate(code)]);
    assert.deepEqual([report.exit, report.runs, report.outcomes.map((outcome) => outcome.exit)], [1, 4, [0, exit]]);
    assert.match(report.outcomes[1].stopped, cause);
    assert.deepEqual((await gyre(['--schedule', report.outcomes[1].schedule, '-e', ifLate('')])).lines, ['false']);

    const always = await explore([...limits, '--runs', '1', '-e', code]);
    assert.equal(always.exit, 3);
    assert.match(always.stderr, cause);
  });
}

test('no run changes the disk, or reaches a server or process outside', async (t) => {
  const cwd = project(t, { kept: 'text' });
  let connections = 0;
  const server = net.createServer(() => connections++).listen(0, '127.0.0.1');
  const bystander = spawn('sleep', ['60']);
  t.after(() => server.close() && bystander.kill());
  await once(server, 'listening');
  const code = `const fs = require('fs');
    fs.rmSync('kept'); fs.writeFile('new', '', () => {});
    try { process.kill(${bystander.pid}); } catch (error) { console.log(error.code); }
    require('net').connect(${server.address().port}, '127.0.0.1').on('error', (error) => console.log(error.code));`;
  assert.deepEqual(outputsOf(await explore(['--runs', '20', '-e', code], { cwd })), ['ESRCH ECONNREFUSED']);
  assert.deepEqual([fs.readdirSync(cwd), connections, bystander.signalCode], [['kept'], 0, null]);
});

test('a program that is not repeatable is named so', async () => {
  const { exhausted, stderr } = await explore(['-e', `console.log('same'); console.log(process.cpuUsage())`]);
  assert.equal(exhausted, false);
  assert.match(stderr, /not repeatable.*line 2 of its output/);
});

test('a program that draws random numbers gets other seeds, and is never exhausted', async () => {
  const report = await explore(['--runs', '20', '-e', 'console.log(Math.random() < 0.5)']);
  assert.deepEqual([outputsOf(report), report.exhausted], [['false', 'true'], false]);
});

test('injected delay does not count toward --for', async () => {
  const code = `setInterval(() => {}, 1e6);
    (async () => { for (let left = 20; left > 0; left--) await require('fs').promises.stat('.'); console.log('done'); })()`;
  assert.deepEqual(outputsOf(await explore(['--for', '50', '--runs', '40', '-e', code])), ['done']);
});

test('every run reads a program from standard input', async () => {
  assert.deepEqual(outputsOf(await explore(['-'], { input: ifLate('') })), ['false', 'true']);
});

test('a terminal shows progress, and Ctrl-C prints what was found', async () => {
  const command = `exec '${GYRE}' explore --time 50 -e "console.log(Math.random() < 0.5)"`;
  const terminal = spawn('script', ['-qec', command, '/dev/null']);
  let screen = '';
  terminal.stdout.on('data', (bytes) => {
    const hasSeenBoth = /\d+ runs, 2 outcomes/.test(screen);
    screen += bytes;
    if (!hasSeenBoth && /\d+ runs, 2 outcomes/.test(screen)) terminal.stdin.write('\x03');
  });
  assert.deepEqual(await once(terminal, 'close'), [130, null]);
  assert.match(screen, /2 outcomes in \d+ runs, none failing\. The search was interrupted\./);
});

test('bad options and a missing file are usage errors', async () => {
  const options = ['--runs 0', '--jobs 0', '--time 0', '--shard 5/4', '--shard 1', '--slack -1', '--real-files'];
  for (const args of [...options.map((option) => `${option} -e 1`), 'missing.js', 'missing.html']) {
    const { stdout, stderr, exit } = await gyre(['explore', ...args.split(' ')]);
    assert.deepEqual([stdout, exit], ['', 2], args);
    assert.match(stderr, /^gyre: /);
  }
});

const SUITE = `
  const assert = require('node:assert');
  const fs = require('node:fs/promises');
  const { setTimeout: sleep } = require('node:timers/promises');
  const check = globalThis.it ? (name, body) => it(name, body).timeout(500) : (name, body) => require('node:test')(name, { timeout: 500 }, body);
  check('waits for many things', async () => { for (let left = 30; left > 0; left--) await fs.stat('.'); });
  check('nearly uses up its time', async () => { for (let left = 9; left > 0; left--) await sleep(50); });
  if (process.env.FLAKY) check('sleeps in hope', async () => {
    const started = new Promise((resolve) => setTimeout(resolve, 10));
    let isThere = false;
    fs.stat('.').then(() => { isThere = true; });
    await started;
    if (!isThere) await new Promise(() => setTimeout(() => {}, 5000));
  });`;
const RUNNERS = { mocha: [path.join(__dirname, '../node_modules/mocha/bin/mocha.js')], 'node:test': [] };

for (const [name, runner] of Object.entries(RUNNERS)) {
  test(`${name} times out a test that hangs, and no correct one`, async (t) => {
    const cwd = project(t, { 'suite.js': SUITE });
    const correct = await explore(['--runs', '24', ...runner, 'suite.js'], { cwd });
    assert.deepEqual([correct.exit, correct.outcomes.length], [0, 1]);
    const flaky = await explore(['--runs', '8', ...runner, 'suite.js'], { cwd, env: { FLAKY: '1' } });
    assert.deepEqual(
      flaky.outcomes.map(({ exit }) => exit),
      [0, 1],
    );
    assert.match(flaky.outcomes[1].stdout.join('\n'), /Timeout of 500ms|timed out after 500ms/);
    assert.match(flaky.outcomes[1].needs[0], /suite\.js:\d+/);
  });
}

test("a runner's timers are not put off for ever, and no two frames have the same time", async (t) => {
  const cwd = project(t, {
    'waits.js': `require('node:test')('waits', async (t) => {
      let isDone = false;
      require('node:fs').stat('.', () => (isDone = true));
      await t.waitFor(() => require('node:assert').ok(isDone));
    });`,
    'times_out.js': "require('node:test')('hangs', { timeout: 50 }, (t, done) => void setTimeout(() => {}, 1000));",
    'frames.html': `<script>requestAnimationFrame((first) => requestAnimationFrame((second) => {
      if (second <= first) throw new Error('same time');
    }))</script>`,
  });
  for (const [file, exit] of [
    ['waits.js', 0],
    ['times_out.js', 1],
    ['frames.html', 0],
  ]) {
    const { outcomes } = JSON.parse((await gyre(['explore', '--json', '--runs', '30', file], { cwd })).stdout);
    assert.deepEqual(new Set(outcomes.map((outcome) => outcome.exit)), new Set([exit]), file);
  }
});

test('the exhaustive search reaches orders that Node has given after a throw and after a late interval', async () => {
  for (const [source, order] of [
    [
      `process.on('uncaughtException', () => {});
      process.nextTick(() => { throw 0; });
      process.nextTick(console.log, 'tick');
      require('fs').stat('.', () => console.log('stat'));`,
      'stat tick',
    ],
    [
      `let left = 2;
      const id = setInterval(() => {
        if (--left === 0) clearInterval(id);
        console.log('interval');
        setImmediate(console.log, 'immediate');
        setTimeout(console.log, 1, 'short');
      }, 3);
      setTimeout(console.log, 12, 'long');`,
      'interval immediate interval short long immediate short',
    ],
  ]) {
    const { exhausted, outcomes } = await explore(['-e', source]);
    assert.ok(exhausted && outcomes.some(({ stdout }) => stdout.join(' ') === order), order);
  }
});
