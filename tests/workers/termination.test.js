'use strict';

// A worker can be terminated at any moment, also while V8 is in one of gyre's callbacks.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { gyre } = require('../support/gyre.js');

const BUSY_WITH = {
  rejections: 'for (;;) Promise.reject(1).catch(() => {});',
  'import()': 'for (;;) import("node:os");',
  'stack traces': 'Error.prepareStackTrace = (_, sites) => sites.join(); for (;;) new Error().stack;',
  'failing clones': 'for (;;) try { structuredClone({ method() {} }); } catch {}',
  'errors in microtasks': 'process.on("uncaughtException", () => {}); (function f() { queueMicrotask(f); null.x; })();',
  'a sandbox': 'require("vm").runInNewContext("for (;;) { a = a; Object.keys(this); }", { get a() {}, set a(_) {} });',
  'scripts that time out': 'for (;;) try { require("vm").runInThisContext("for (;;);", { timeout: 1 }); } catch {}',
  'the pool': '(function f() { require("zlib").gzip(Buffer.alloc(1e5), f); })();',
};

for (const [name, code] of Object.entries(BUSY_WITH)) {
  test(`terminates a worker that is busy with ${name}`, async () => {
    const program = `
      const { Worker } = require('worker_threads');
      for (const delay of [5, 12, 20]) {
        const worker = new Worker('require("worker_threads").parentPort.postMessage(0);' + process.argv[1], { eval: true });
        worker.on('message', () => setTimeout(() => worker.terminate().then(console.log), delay));
      }`;
    const { lines, exit } = await gyre(['-e', program, code]);
    assert.deepEqual({ lines, exit }, { lines: ['1', '1', '1'], exit: 0 });
  });
}

test('a script that is busy with rejections times out', async () => {
  const script = JSON.stringify(BUSY_WITH.rejections);
  const { stderr } = await gyre(['-e', `require('vm').runInThisContext(${script}, { timeout: 20 })`]);
  assert.match(stderr, /ERR_SCRIPT_EXECUTION_TIMEOUT/);
});
