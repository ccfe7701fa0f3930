'use strict';
// The Web Platform Tests. Each is a page, or a script that gets one, and passes if its harness and every subtest do.

const fs = require('node:fs');
const path = require('node:path');
const { runInChromium } = require('./chromium');
const { runProcess } = require('./process');

const FOLDERS = [
  'dom/abort',
  'dom/events',
  'hr-time',
  'html/webappapis/atob',
  'html/webappapis/microtask-queuing',
  'html/webappapis/structured-clone',
  'html/webappapis/timers',
  'webmessaging/broadcastchannel',
];
const SHARED = ['common', 'fetch/data-urls/resources', 'interfaces', 'resources'];
const TEST_NAME = /\.(html|(any|window|worker)\.js)$/;
const RESULT = /^suite result: (.*)\n/m;

const rootIn = (copy) => path.join(copy, 'test/fixtures/wpt');

/** Takes the place of testharnessreport.js, which the suite leaves to each runner. */
function report() {
  setup({ output: false });
  add_completion_callback((subtests, harness) => {
    if (window !== window.top || window.opener) return;
    const failures = subtests.filter((subtest) => subtest.status !== subtest.PASS);
    if (harness.status !== harness.OK) failures.push({ name: 'the harness', message: harness.format_status() });
    console.log(`suite result: ${JSON.stringify(failures.map(({ name, message }) => ({ name, message })))}`);
  });
}

/** The page that the suite's own server would make for a script. */
function pageFor(name, source) {
  const metadata = (key) => [...source.matchAll(new RegExp(`^// ?META: ?${key}=(.*)`, 'gm'))].map(([, value]) => value);
  const script = (url) => `<script src="${url}"></script>`;
  const body = name.endsWith('.worker.js')
    ? [`<script>fetch_tests_from_worker(new Worker('${name}'))</script>`]
    : [...metadata('script').map(script), '<div id="log"></div>', script(name)];
  return [
    '<!doctype html><meta charset="utf-8">',
    ...metadata('timeout').map((value) => `<meta name="timeout" content="${value}">`),
    '<script>self.GLOBAL = { isWindow: () => true, isWorker: () => false, isShadowRealm: () => false }</script>',
    script('/resources/testharness.js'),
    script('/resources/testharnessreport.js'),
    ...body,
  ].join('\n');
}

/** A page's folder is its site root, so each folder of tests becomes a site, with the shared folders copied into it. */
function siteFor(folder, copy, scratch) {
  const site = path.join(scratch, folder.replaceAll('/', '-'));
  if (fs.existsSync(site)) return site;
  const add = (from, to) => fs.cpSync(path.join(rootIn(copy), from), path.join(site, to), { recursive: true });
  for (const shared of [...SHARED, folder]) add(shared, shared);
  add(folder, '.');
  // The suite's server answers to this name too.
  add('resources/webidl2/lib/webidl2.js', 'resources/WebIDLParser.js');
  fs.writeFileSync(path.join(site, 'resources/testharnessreport.js'), `(${report})();`);
  return site;
}

module.exports = {
  name: 'web',

  list: (copy) =>
    FOLDERS.flatMap((folder) =>
      fs
        .readdirSync(path.join(rootIn(copy), folder))
        .filter((name) => TEST_NAME.test(name))
        .sort()
        .map((name) => `${folder}/${name}`),
    ),

  async run(test, { copy, scratch, gyre, reference }) {
    const site = siteFor(path.dirname(test), copy, scratch);
    const name = path.basename(test);
    const page = name.replace(/\.js$/, '.html');
    if (page !== name) {
      fs.writeFileSync(path.join(site, page), pageFor(name, fs.readFileSync(path.join(site, name), 'utf8')));
    }

    const isDone = (output) => RESULT.test(output);
    const { output } = await (reference
      ? runInChromium(site, page, isDone)
      : runProcess(gyre, [page], { cwd: site, env: {}, isDone }));
    const result = RESULT.exec(output);
    if (!result) return { failed: ['no result'], output };
    const failures = JSON.parse(result[1]);
    return {
      failed: failures.map(({ name }) => name),
      output: output.replace(RESULT, () => failures.map(({ name, message }) => `${name}: ${message}\n`).join('')),
    };
  },
};
