'use strict';

// Runs each example as its own comment says to, and expects what a real engine printed. record.js records that.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { describe, it } = require('node:test');
const { isDeepStrictEqual } = require('node:util');
const { EXAMPLES, readExamples } = require('../../viewer/build/examples.ts');
const { gyre } = require('../support/gyre.js');
const recorded = require('./recorded.json');

const examples = readExamples();

function assertRecorded(printed, outputs) {
  // gyre says which tab a line is from.
  const lines = printed.map((line) => line.replace(/^\[\w+\.html\] /, ''));
  if (!outputs.some((output) => isDeepStrictEqual(output.lines, lines))) assert.deepEqual(lines, outputs[0].lines);
}

describe('examples', () => {
  for (const { path: file, runs } of examples) {
    for (const { host, live, options } of runs) {
      it(`${file} on ${host}`, async () => {
        const cwd = path.join(EXAMPLES, path.dirname(file));
        const program = ['--host', host, ...options, path.basename(file)];
        const { lines, exit, stderr } = await gyre([...(live ? [] : ['--virtual']), ...program], { cwd });
        assert.deepEqual({ exit, stderr }, { exit: 0, stderr: '' });
        assertRecorded(lines, recorded[file][host].outputs);

        // The long counts could reach the usual limit on a busy machine.
        const explain = ['explain', '--format', 'json', '--max-time', '50', ...(live ? ['--live'] : [])];
        const explained = await gyre([...explain, ...program], { cwd });
        assert.equal(explained.exit, 0, explained.stderr);
        assertRecorded(JSON.parse(explained.stdout).stdout, recorded[file][host].outputs);
      });
    }
  }

  it('are all listed and recorded', () => {
    const listed = examples.map((example) => example.path).sort();
    assert.deepEqual(fs.globSync(['*.{js,mjs,html}', '*/index.html'], { cwd: EXAMPLES }).sort(), listed);
    assert.deepEqual(Object.keys(recorded).sort(), listed);
  });

  it('say what they show in English and Chinese, under the titles in their list', () => {
    const list = fs.readFileSync(path.join(EXAMPLES, 'README.md'), 'utf8');
    for (const { path: file, title, about } of examples) {
      assert.ok(list.includes(`[${title.en}](${file}) · ${title.zh}\n`), file);
      assert.match(about.en, /^[ -~]{60,}$/, file);
      assert.match(about.zh, /\p{Script=Han}.*。$/u, file);
    }
  });
});
