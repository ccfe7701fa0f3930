'use strict';

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { GYRE, gyre, project, runProgram } = require('../support/gyre.js');

const FIRST_SEED = Number(process.env.SEED ?? 1);
const SEEDS = Array.from({ length: 40 }, (_, index) => `${FIRST_SEED + index}`);

/** Everything about a tree that a change would disturb. */
function fingerprint(folder) {
  return fs.readdirSync(folder).map((name) => {
    const file = path.join(folder, name);
    const stats = fs.lstatSync(file);
    const content = stats.isDirectory() ? fingerprint(file) : stats.isFile() && fs.readFileSync(file, 'latin1');
    return [name, stats.mode, stats.nlink, stats.mtimeMs, stats.ctimeMs, content];
  });
}

function seededFolders(t) {
  const files = SEEDS.flatMap((seed) => [
    [`${seed}/a/a`, 'short'],
    [`${seed}/a/b/c`, 'long '.repeat(3000)],
    [`${seed}/b`, 'pages '.repeat(2000)],
  ]);
  const folder = project(t, Object.fromEntries(files));
  for (const seed of SEEDS) {
    fs.linkSync(path.join(folder, seed, 'b'), path.join(folder, seed, 'a/c'));
    fs.symlinkSync('a', path.join(folder, seed, 'link'));
  }
  return folder;
}

const virtually = (folder, code, ...options) =>
  gyre(['--virtual', ...options, '-e', `const fs = require('fs'); ${code}`], { cwd: folder });

test('random operations give the same results on Node, on the disk and on the overlay', async (t) => {
  const args = [path.join(__dirname, 'random_operations.js'), ...SEEDS];
  const untouched = seededFolders(t);
  const before = fingerprint(untouched);
  const [node, ...runs] = await Promise.all([
    runProgram(process.execPath, args, { cwd: seededFolders(t) }),
    gyre(args, { cwd: seededFolders(t) }),
    gyre(['--virtual', ...args], { cwd: untouched }),
  ]);
  assert.equal(node.exit, 0, node.stderr);
  assert.ok(node.lines.filter((line) => line.includes(' = ')).length > node.lines.length / 5);
  runs.forEach(({ lines, stderr }, run) => {
    node.lines.forEach((line, index) => {
      if (lines[index] === line) return;
      const seed = node.lines.findLast((earlier, at) => at <= index && earlier.startsWith('seed'));
      assert.equal(lines[index], line, `${['disk', 'overlay'][run]}, ${seed}: ${lines[index]}, not ${line}\n${stderr}`);
    });
    assert.equal(lines.length, node.lines.length);
  });
  assert.deepEqual(fingerprint(untouched), before);
});

test('the exit message names what was discarded, and keeps the exit code', async (t) => {
  const folder = project(t, { edited: '', removed: '' });
  const run = await virtually(
    folder,
    `fs.appendFileSync('edited', 'x'); fs.rmSync('removed'); fs.mkdirSync('made/deep', { recursive: true });
     fs.writeFileSync('z', ''); process.exit(7)`,
  );
  const named = ['edited', 'made', 'removed'].map((name) => path.join(folder, name)).join(', ');
  assert.equal(
    run.stderr,
    `gyre: --virtual discarded the changes to ${named} and 1 more; --real-files writes to the disk\n`,
  );
  assert.equal(run.exit, 7);
});

test('a program that cleans up after itself gets no message', async (t) => {
  const code = `const made = fs.mkdtempSync('t'); fs.writeFileSync(made + '/f', 'x'); fs.rmSync(made, { recursive: true })`;
  const run = await virtually(project(t, {}), code);
  assert.deepEqual([run.stderr, run.exit], ['', 0]);
});

test('--real-files writes to the disk', async (t) => {
  const folder = project(t, {});
  const run = await virtually(folder, `setTimeout(() => fs.writeFileSync('kept', 'x'), 1e6)`, '--real-files');
  assert.deepEqual([run.stderr, fs.readFileSync(path.join(folder, 'kept'), 'utf8')], ['', 'x']);
});

test('timestamps follow the virtual clock', async (t) => {
  const run = await virtually(
    project(t, {}),
    `fs.writeFileSync('f', ''); const first = fs.statSync('f').mtimeMs;
     setTimeout(() => {
       fs.appendFileSync('f', 'x'); const { mtimeMs, birthtimeMs } = fs.statSync('f');
       console.log(Math.round((mtimeMs - first) / 1000), birthtimeMs === first, Math.abs(Date.now() - mtimeMs) < 2);
     }, 3600_000)`,
  );
  assert.deepEqual(run.lines, ['3600 true true']);
});

test('past the limit a change fails with ENOSPC, and removing a file frees its space', async (t) => {
  const run = await virtually(
    project(t, { large: Buffer.alloc(3 << 20) }),
    `const attempt = (work) => { try { work(); console.log('ok'); } catch (error) { console.log(error.code); } };
     attempt(() => fs.appendFileSync('large', 'only this is kept in memory'));
     attempt(() => fs.truncateSync('large', 2 ** 40));
     attempt(() => fs.writeFileSync('f', Buffer.alloc(2 << 20)));
     attempt(() => fs.mkdirSync('d'));
     fs.rmSync('f');
     attempt(() => fs.writeFileSync('f', Buffer.alloc(1 << 19)));
     attempt(() => { for (let i = 0; ; i++) fs.writeFileSync('empty' + i, ''); });`,
    '--overlay-limit=1',
  );
  assert.deepEqual(run.lines, ['ok', 'ok', 'ENOSPC', 'ENOSPC', 'ok', 'ENOSPC']);
});

test('inherited output is really written, and inherited input is not', (t) => {
  const folder = project(t, { input: 'given' });
  const stdio = [fs.openSync(path.join(folder, 'input')), fs.openSync(path.join(folder, 'output'), 'a'), 'pipe'];
  const code = `fs.writeSync(1, fs.readFileSync('/dev/stdin')); fs.appendFileSync('/dev/stdout', ' by name');
    fs.writeFileSync('/dev/null', 'x'); fs.writeFileSync('/dev/stdin', 'changed');
    try { fs.fchmodSync(0, 0); } catch (error) { fs.writeSync(1, ' ' + error.code); }`;
  spawnSync(GYRE, ['--virtual', '-e', code], { stdio });
  stdio.slice(0, 2).forEach((descriptor) => {
    fs.closeSync(descriptor);
  });
  const contents = ['input', 'output'].map((name) => fs.readFileSync(path.join(folder, name), 'utf8'));
  assert.deepEqual(contents, ['given', 'given by name EROFS']);
});

test('modules load from the overlay, and the working directory can move into it', async (t) => {
  const run = await virtually(
    project(t, {}),
    `fs.mkdirSync('new'); process.chdir('new'); fs.writeFileSync('a.cjs', 'module.exports = 1');
     fs.writeFileSync('b.mjs', 'export default 2');
     import(process.cwd() + '/b.mjs').then((b) => console.log(require('./new/a.cjs'), b.default, fs.readdirSync('..')))`,
  );
  assert.deepEqual(run.lines, ["1 2 [ 'new' ]"]);
});

test('a timeout does not fire while file work is under way', async (t) => {
  const run = await virtually(
    project(t, { large: Buffer.alloc(20 << 20) }),
    `const timeout = setTimeout(() => console.log('timed out'), 5000);
     stream.promises.pipeline(fs.createReadStream('large'), zlib.createGzip(), fs.createWriteStream('packed'))
       .then(() => { clearTimeout(timeout); console.log(zlib.gunzipSync(fs.readFileSync('packed')).length >> 20); })`,
  );
  assert.deepEqual(run.lines, ['20']);
});
