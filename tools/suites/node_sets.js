'use strict';
// Node's own tests. Each is a program that exits 0 if it passes.

const fs = require('node:fs');
const path = require('node:path');
const { runProcess } = require('./process');

const SKIPPED = /^1\.\.0 # Skipped: .*/m;

function nodeSet(name, prefixes) {
  const folderIn = (copy) => path.join(copy, 'test/parallel');
  return {
    name,

    list: (copy) =>
      fs
        .readdirSync(folderIn(copy))
        .filter((file) => prefixes.some((prefix) => file.startsWith(`test-${prefix}`)))
        .sort(),

    async run(test, { copy, scratch, gyre, reference }) {
      const folder = fs.mkdtempSync(path.join(scratch, 'test-'));
      const env = {
        PATH: process.env.PATH,
        HOME: folder,
        NODE_TEST_DIR: folder,
        // Otherwise the harness starts the test again with its flags. The only one in scope is --no-warnings.
        NODE_SKIP_FLAG_CHECK: '1',
        // Otherwise the harness reads localStorage, and Node's warning fails the tests that count warnings.
        NODE_OPTIONS: '--no-experimental-webstorage',
      };
      const file = path.join(folderIn(copy), test);
      const { output, exit } = await runProcess(reference ? process.execPath : gyre, [file], { cwd: copy, env });
      // A test that skips itself exits 0 too.
      const skipped = SKIPPED.exec(output);
      if (exit !== 0) return { failed: [`exit ${exit}`], output };
      return { failed: skipped ? ['skipped'] : [], output };
    },
  };
}

module.exports = [
  nodeSet('loop', [
    'timers',
    'next-tick',
    'microtask',
    'queue-microtask',
    'promise',
    'process-beforeexit',
    'process-exit',
    'async-local-storage',
    'worker-message',
    'worker-broadcast',
  ]),
  nodeSet('io', ['fs-', 'net-', 'http-', 'stream-']),
];
