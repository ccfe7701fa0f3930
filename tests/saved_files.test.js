'use strict';

// Every command, on files as editors save them and on paths as people name them.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const { describe, it } = require('node:test');
const { FILE_NAME } = require('../viewer/protocol.ts');
const { gyre, project } = require('./support/gyre.js');

const FOLDER = 'my app 项目 50%';
const NAME = 'тест #1';
const URL_NAME = encodeURIComponent(NAME);

const FILES = {
  js: `const { Worker } = require('worker_threads');\nnew Worker(__dirname + '/${NAME}.thread.js').on('message', console.log);`,
  'thread.js': `// A comment\nrequire('worker_threads').parentPort.postMessage(require('./${NAME}.json'));`,
  json: '"é 名"\n',
  mjs: `import word from './${URL_NAME}.json' with { type: 'json' };\nsetTimeout(() => console.log(word));`,
  html: `<!doctype html>\n<script>\nnew Worker('${URL_NAME}.worker.js').onmessage = ({ data }) => console.log(data);\n</script>`,
  'worker.js': `// A comment\npostMessage('é 名');`,
};

const asOnWindows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
const asUtf16 = (text) => Buffer.from(asOnWindows(text), 'utf16le');
const pathOf = (extension) => `${FOLDER}/${NAME}.${extension}`;

function save(t, encode) {
  return project(t, Object.fromEntries(Object.entries(FILES).map(([type, text]) => [pathOf(type), encode(text)])));
}

async function outputOf(args, cwd) {
  const { stdout, stderr, exit } = await gyre(args, { cwd });
  assert.deepEqual({ stderr, exit }, { stderr: '', exit: 0 });
  return stdout;
}

describe('with a byte order mark, CRLF, and an unusual path', () => {
  for (const file of ['js', 'mjs', 'html'].map(pathOf)) {
    it(`runs, explains and explores ${file}`, async (t) => {
      const cwd = save(t, asOnWindows);
      const explain = (...options) => outputOf(['explain', ...options, file], cwd);
      assert.equal(await outputOf([file], cwd), 'é 名\n');
      assert.match(await explain(), /тест #1.*> é 名/s);
      const trace = JSON.parse(await explain('--format', 'json'));
      assert.deepEqual(trace.stdout, ['é 名']);
      assert.ok(trace.sources.every(({ name, text }) => name.includes(NAME) && text.includes('\r\n')));
      assert.ok(JSON.parse(await explain('--format', 'perfetto')).traceEvents.length > 0);
      await explain('--format', 'html', '-o', pathOf('report'));
      assert.match(fs.readFileSync(`${cwd}/${pathOf('report')}`, 'utf8'), /^<!doctype html>/i);
      const { outcomes } = JSON.parse(await outputOf(['explore', '--json', '--runs', '3', '--jobs', '1', file], cwd));
      assert.deepEqual(outcomes[0].stdout, ['é 名']);
    });
  }

  it('compares hosts, and opens tabs', async (t) => {
    const cwd = save(t, asOnWindows);
    assert.match(await outputOf(['compare', pathOf('mjs')], cwd), /(é 名 *){3}/);
    assert.match(await outputOf(['--tab', pathOf('html'), pathOf('html')], cwd), /^(\[.*тест #1.*\] é 名\n){2}$/);
  });

  it('loads a .env file', async (t) => {
    const cwd = project(t, { '.env': asOnWindows('FIRST=é\nSECOND=名\n') });
    const code = 'process.loadEnvFile(); console.log(process.env.FIRST, process.env.SECOND)';
    assert.equal(await outputOf(['-e', code], cwd), 'é 名\n');
  });
});

it('lets the playground take names with combining marks', () => {
  for (const name of ['हिंदी.js', 'ไฟล์.js', 'e\u0301.js']) assert.match(name, FILE_NAME);
});

describe('in another encoding', () => {
  const markup = (word) => `<meta charset="gbk"><script>console.log('${word}')</script>`;
  const pages = { 'UTF-16': asUtf16(markup('名')), GBK: Buffer.from(markup('\xc3\xfb'), 'latin1') };
  for (const [encoding, content] of Object.entries(pages)) {
    it(`runs a page in ${encoding}, and shows its source`, async (t) => {
      const cwd = project(t, { 'page.html': content });
      const { stdout, sources } = JSON.parse(await outputOf(['explain', '--format', 'json', 'page.html'], cwd));
      assert.deepEqual([stdout, sources.map(({ text }) => text)], [['名'], [markup('名')]]);
    });
  }

  it('says that Node does not read UTF-16', async (t) => {
    const cwd = save(t, asUtf16);
    for (const file of ['js', 'mjs'].map(pathOf)) {
      const { stderr, exit } = await gyre([file], { cwd });
      assert.match(stderr, /:1:1\nThe file is saved as UTF-16/);
      assert.equal(exit, 1);
    }
  });
});
