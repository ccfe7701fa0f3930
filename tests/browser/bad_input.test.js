'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { it } = require('node:test');
const { gyre, project } = require('../support/gyre.js');
const { runModule, runPage } = require('./support.js');

it('reports each error with its position, goes on, and exits 1', async (t) => {
  const markup = `<p>text</p>
<script>function fail() { throw new Error('inline'); }
  fail();</script>
<script src="broken.js"></script>
<script>  throw 'plain';</script>
<script>document.body.appendChild(null);</script><script>document.querySelector('<');</script>
<script>Promise.reject(new RangeError('late')); console.log('end');</script>`;
  const { lines, stderr, exit } = await runPage(t, markup, [], { 'broken.js': '\nlet x = ;' });
  assert.deepEqual({ lines, exit }, { lines: ['end'], exit: 1 });
  assert.match(
    stderr,
    /^page.html:2:27: Uncaught Error: inline\n {4}at fail \(page.html:2:33\)\n {4}at page.html:3:3\n/,
  );
  assert.match(stderr, /^broken.js:2:9: Uncaught SyntaxError: /m);
  assert.match(stderr, /^page.html:5:11: Uncaught plain$/m);
  assert.match(stderr, /^page.html:6:23: Uncaught TypeError: .*appendChild/m);
  assert.match(stderr, /^page.html:7:24: Uncaught \(in promise\) RangeError: late$/m);
  assert.match(stderr, /^page.html:6:67: Uncaught SyntaxError: .*selector/m);
  assert.doesNotMatch(stderr, /node:/);
});

it('exits 0 when the page has handled its errors', async (t) => {
  const markup = `<script>onerror = () => true; onunhandledrejection = (event) => event.preventDefault();
    Promise.reject(1); throw 2;</script>`;
  const { stderr, exit } = await runPage(t, markup);
  assert.deepEqual({ stderr, exit }, { stderr: '', exit: 0 });
});

it('names the module whose import cannot be resolved', async (t) => {
  const { stderr, exit } = await runModule(t, `import './a.js'`, [], { 'a.js': `import 'lodash'` });
  assert.equal(exit, 1);
  assert.match(stderr, /^a.js: Uncaught TypeError: Failed to resolve module specifier "lodash"/);
});

it("reports a handler attribute's error at the same place with --legacy-await", async (t) => {
  for (const options of [[], ['--legacy-await']]) {
    const { stderr } = await runPage(t, '\n<a onclick="missing()"></a>', [...options, '--click', 'a']);
    assert.match(stderr, /^page.html:2:24: Uncaught ReferenceError: .*\n {4}at .*onclick \(page.html:2:24\)/);
  }
});

it('names a missing resource', async (t) => {
  const { lines, stderr, exit } = await runPage(t, `<script src="no such.js" onerror="console.log('error')"></script>`);
  assert.deepEqual({ lines, exit }, { lines: ['error'], exit: 0 });
  assert.equal(stderr, 'gyre: cannot load no such.js: 404 Not Found\n');
});

const USAGE_ERRORS = [
  [['--click', '#absent', 'page.html'], "no element matches the selector '#absent'"],
  [['--virtual', '--type', '#absent', 'text', 'endless.html'], "no element matches the selector '#absent'"],
  [['--virtual', '--for', '500', '--click', '#absent', 'endless.html'], "no element matches the selector '#absent'"],
  [['--click', '<p>', 'page.html'], "'<p>' is not a valid selector"],
  [['--at', '5', 'page.html'], '--at must be followed by'],
  [['--at', 'nan', '--click', 'p', 'page.html'], "'nan' is not a number of milliseconds"],
  [['--for', '-1', 'page.html'], "'-1' is not a number of milliseconds"],
  [['--click', 'p', '-e', '0'], 'need a page'],
  [['page.html', '--click', 'p'], 'options go before FILE'],
  [['absent.html'], "cannot find the file 'absent.html'"],
  [['--host', 'browser', '.'], "cannot find the file '.'"],
];
for (const [args, message] of USAGE_ERRORS) {
  it(`refuses ${args.join(' ')}`, async (t) => {
    const cwd = project(t, { 'page.html': '<p>', 'endless.html': '<script>setInterval(() => {}, 10)</script>' });
    const { stderr, exit } = await gyre(args, { cwd });
    assert.equal(exit, 2);
    assert.ok(stderr.includes(message), stderr);
  });
}

for (const mode of [[], ['--virtual']]) {
  it(`serves nothing outside the site root ${mode}`, async (t) => {
    const cwd = project(t, { 'outside.txt': 'outside', 'site-2/outside.txt': 'outside', 'site/inside.txt': 'inside' });
    for (const [name, target] of Object.entries({ file: '../outside.txt', folder: '..', alias: 'inside.txt' })) {
      fs.symlinkSync(target, path.join(cwd, 'site', name));
    }
    const absolute = path.join(cwd, 'outside.txt');
    const refused = [
      ...['../', '%2e%2e/', '..%2f', '..\\', '..%2fsite-2/', 'folder/'].map((way) => `${way}outside.txt`),
      ...['file', 'inside.txt%00', absolute, `file://${absolute}`],
    ];
    const code = `for (const url of ${JSON.stringify(['alias', ...refused])}) {
      console.log(await fetch(url).then((response) => (response.ok ? response.text() : 'refused'), () => 'refused'));
    }`;
    fs.writeFileSync(path.join(cwd, 'site/page.html'), `<script type="module">${code}</script>`);
    const { lines } = await gyre([...mode, 'site/page.html'], { cwd });
    assert.deepEqual(lines, ['inside', ...refused.map(() => 'refused')]);
  });
}

it("has none of Node's globals", async (t) => {
  const { lines } = await runModule(
    t,
    'console.log(typeof require, typeof process, typeof Buffer, typeof setImmediate)',
  );
  assert.deepEqual(lines, ['undefined undefined undefined undefined']);
});

it('names what is unsupported', async (t) => {
  const { lines } = await runModule(
    t,
    `try { new SharedWorker('w.js'); } catch (error) { console.log(error.code, error.message); }`,
  );
  assert.deepEqual(lines, ['ERR_GYRE_UNSUPPORTED SharedWorker is not supported by gyre']);
});

it('survives a frame that replaces or removes itself while it runs', async (t) => {
  const child = (action) => `<p id="mark"></p><script>setInterval(() => {}, 1); queueMicrotask(() => {});
    fetch('last.html').then(() => console.log('stale')); ${action}; console.log('goes on');</script>`;
  const { lines, stderr, exit } = await runPage(t, '<iframe src="first.html"></iframe>', [], {
    'first.html': child("frameElement.src = 'last.html'"),
    'last.html': child('console.log(mark.tagName); frameElement.remove()'),
  });
  assert.deepEqual({ lines, stderr, exit }, { lines: ['goes on', 'P', 'goes on'], stderr: '', exit: 0 });
});

it('still works when the page takes the names of interfaces', async (t) => {
  const markup = `<script>function Node() {} var Text = 1, HTMLElement = 2, Event = 3; let Comment = 4;
    console.log(document.createElement('table').append('x'), document.createComment('c').nodeType, Text);</script>`;
  assert.deepEqual((await runPage(t, markup)).lines, ['undefined 8 1']);
});
