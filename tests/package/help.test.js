'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { version } = require('../../package.json');
const { GYRE, gyre, project, runProgram } = require('../support/gyre.js');

const PAGE = '<button>go</button><script>console.log(1)</script>';
const FILES = { 'app.js': 'setTimeout(() => console.log(1))', 'page.html': PAGE, 'other.html': PAGE };
const COMMANDS = ['run', 'explain', 'compare', 'explore', 'serve'];

test('--help lists every command', async () => {
  const [, list] = (await gyre(['--help'])).stdout.match(/^COMMANDS.*\n((?: .*\n)+)/m);
  assert.deepEqual(list.match(/(?<=^ {2})\w+/gm), COMMANDS);
});

for (const command of COMMANDS) {
  test(`${command} has a version, and a help whose examples work`, async (t) => {
    assert.deepEqual((await gyre([command, '--version'])).lines, [`gyre ${version}`]);
    const { stdout, exit } = await gyre([command, '--help']);
    assert.equal(exit, 0);
    const examples = stdout.split('EXAMPLES:')[1].match(/(?<=^ {2}gyre )\S+( \S+)*/gm);
    assert.ok(examples.length >= 2);
    // A server does not end, so it only reads its options.
    const ending = command === 'serve' ? ['--version'] : [];
    for (const example of examples) {
      const run = await gyre([...example.split(' '), ...ending], { cwd: project(t, FILES) });
      assert.equal(run.exit, 0, `${example}: ${run.stderr}`);
    }
  });
}

for (const [line, message] of [
  ['--virtal app.js', "unknown option '--virtal'; did you mean '--virtual'?"],
  ['-virtual app.js', "unknown option '-virtual'; did you mean '--virtual'?"],
  ['--Hots=node app.js', "unknown option '--Hots=node'; did you mean '--host'?"],
  ['--legacy app.js', "unknown option '--legacy'; did you mean '--legacy-await'?"],
  ['-v', "unknown option '-v'; did you mean '--virtual' or '--version'?"],
  ['explain --fromat json app.js', "unknown option '--fromat'; did you mean '--format'?"],
  ['explore --quux app.js', "unknown option '--quux'; see gyre explore --help"],
  ['serve --prot 80', "unknown option '--prot'; did you mean '--port'?"],
  ['explian --format json app.js', "cannot find the file 'explian'; did you mean 'gyre explain'?"],
  ['--virtual explore app.js', "cannot find the file 'explore'; did you mean 'gyre explore'?"],
  ['help', "cannot find the file 'help'; did you mean 'gyre --help'?"],
  ['missing', "cannot find the file 'missing'"],
]) {
  test(`gyre ${line}`, async (t) => {
    const { stdout, stderr, exit } = await gyre(line.split(' '), { cwd: project(t, FILES) });
    assert.deepEqual([stdout, stderr, exit], ['', `gyre: ${message}\n`, 2]);
  });
}

test('a file is run even if its name is close to a command', async (t) => {
  const cwd = project(t, { 'server.js': 'console.log(1)', 'explorer/index.js': 'console.log(1)' });
  for (const name of ['server', 'explorer']) assert.deepEqual((await gyre([name], { cwd })).lines, ['1']);
});

for (const command of ['run', 'explain', 'compare']) {
  test(`NO_COLOR keeps colour off the terminal of ${command}`, async (t) => {
    const cwd = project(t, FILES);
    const hasColour = async (NO_COLOR) => {
      const env = { TERM: 'xterm-256color', CI: undefined, NO_COLOR };
      const { stdout } = await runProgram('script', ['-qec', `"${GYRE}" ${command} app.js`, '/dev/null'], { cwd, env });
      return stdout.includes('\x1b[');
    };
    assert.deepEqual([await hasColour(undefined), await hasColour('1')], [true, false]);
  });
}
