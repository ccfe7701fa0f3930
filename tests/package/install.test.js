'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const https = require('node:https');
const path = require('node:path');
const { test } = require('node:test');
const { GYRE, project, runProgram } = require('../support/gyre.js');

const ROOT = path.join(__dirname, '../..');
const TOOLCHAIN = fs.realpathSync(path.join(ROOT, '.toolchain'));
// The system's own compiler and CMake, with nothing of the toolchain's.
const SYSTEM = { PATH: '/usr/local/bin:/usr/bin:/bin' };
const hasSystemTools = ['cmake', 'c++', 'make'].every((tool) =>
  SYSTEM.PATH.split(':').some((folder) => fs.existsSync(path.join(folder, tool))),
);

/** Installs the build, and then moves the tree. */
function install(t, ...options) {
  const folder = project(t, {});
  execFileSync(`${TOOLCHAIN}/bin/cmake`, ['--install', path.dirname(GYRE), '--prefix', `${folder}/first`, ...options]);
  fs.renameSync(`${folder}/first`, `${folder}/moved 循环`);
  return `${folder}/moved 循环`;
}

test('an installed tree works after a move, with no environment', async (t) => {
  const prefix = install(t);
  const cwd = project(t, {
    'script.js': `console.log(new Intl.NumberFormat('de').format(1234.5), require('crypto').hash('md5', '').length);
      console.log(require('fs').readFileSync('/proc/self/maps', 'utf8').includes(${JSON.stringify(TOOLCHAIN)}));`,
    'page.html': '<script>console.log(document.readyState)</script>',
  });
  fs.symlinkSync(`${prefix}/bin/gyre`, `${cwd}/link`);
  const run = async (...args) => (await runProgram('/usr/bin/env', ['-i', './link', ...args], { cwd })).lines;

  await t.test('a script', async () => assert.deepEqual(await run('script.js'), ['1.234,5 32', 'false']));

  await t.test('pages in tabs', async () => {
    const lines = await run('--tab', 'page.html', 'page.html');
    assert.deepEqual(lines.sort(), ['[page.html#2] loading', '[page.html] loading']);
  });

  await t.test('explain and explore', async () => {
    const { stdout } = JSON.parse((await run('explain', '--format', 'json', 'page.html')).join(''));
    const { outcomes } = JSON.parse((await run('explore', '--json', '--runs', '2', 'page.html')).join(''));
    assert.deepEqual([stdout, outcomes[0].stdout], [['loading'], ['loading']]);
  });

  await t.test('a page trusts the certificates of the tree', async () => {
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem';
    const names = '-subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync(`${TOOLCHAIN}/bin/openssl`, `${request} ${names}`.split(' '), { cwd, stdio: 'ignore' });
    const [key, cert] = ['key', 'cert'].map((name) => fs.readFileSync(`${cwd}/${name}.pem`));
    const server = https.createServer({ key, cert }, (_, response) => response.end());
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    t.after(() => server.close());
    const code = `fetch('https://127.0.0.1:${server.address().port}/').then((it) => it.status, (it) => it.name).then(console.log)`;
    assert.deepEqual(await run('--host', 'browser', '-e', code), ['TypeError']);
    fs.appendFileSync(`${prefix}/lib/gyre/ssl/cacert.pem`, cert);
    assert.deepEqual(await run('--host', 'browser', '-e', code), ['200']);
  });

  await t.test('nothing in it leads to the toolchain', () => {
    const files = ['bin/gyre', ...fs.globSync('lib/gyre/*/*', { cwd: prefix })].map((file) => `${prefix}/${file}`);
    assert.ok(files.includes(`${prefix}/lib/gyre/ssl/cacert.pem`));
    assert.deepEqual(
      files.filter((file) => fs.readFileSync(file).includes(`${TOOLCHAIN}/`)),
      [],
    );
    const needed = execFileSync('ldd', [files[0], `${prefix}/lib/gyre/lib/libcurl.so.4`], { env: SYSTEM });
    const outside = `${needed}`.split('\n').filter((line) => line.includes('=>') && !line.includes(prefix));
    for (const line of outside) assert.match(line, /^\tlib(c|m|dl|rt|pthread|resolv)\.so\.\d => \//);
  });

  await t.test('it holds the licences of what it ships', () => {
    const notices = fs.readFileSync(`${prefix}/share/doc/gyre/NOTICES.txt`, 'utf8');
    for (const name of ['nodejs', 'libuv', 'icu', 'openssl', 'libcurl', 'krb5', 'ca-certificates', 'libgcc', 'jsdom']) {
      assert.match(notices, new RegExp(`^==== ${name} .*\n\nLicence: .*\n\n(?!The package holds no)`, 'm'));
    }
  });
});

/** Builds and runs the embedding example. Returns whether CMake used an installed gyre. */
async function embed(t, ...options) {
  const build = project(t, {});
  const cmake = (...args) => execFileSync('cmake', args, { env: SYSTEM });
  cmake('-S', `${ROOT}/examples/embedding`, '-B', build, ...options);
  cmake('--build', build, '--parallel', '2');
  const { lines } = await runProgram(`${build}/embedding`, []);
  assert.deepEqual(lines, ['script', 'an hour later', 'tick', 'immediate', 'timeout']);
  return !fs.existsSync(`${build}/_deps/gyre-build`);
}

const needsTools = { skip: !hasSystemTools && 'the system has no CMake, make or C++ compiler' };

test('gyre::loop is found by find_package', needsTools, async (t) => {
  assert.equal(await embed(t, `-DCMAKE_PREFIX_PATH=${install(t, '--component', 'loop')}`), true);
});

test('gyre::loop is built by FetchContent', needsTools, async (t) => {
  assert.equal(await embed(t, '-DFETCHCONTENT_TRY_FIND_PACKAGE_MODE=NEVER'), false);
});
