'use strict';

// What record.js has seen Chromium's tabs print.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { isDeepStrictEqual } = require('node:util');
const { gyre, project } = require('../support/gyre.js');
const { MODES, byTab } = require('./support.js');

for (const file of fs.globSync(path.join(__dirname, 'cases/*.html'))) {
  const { outputs } = require(`${file}.expected.json`);
  const names = Object.keys(outputs[0]);
  for (const mode of MODES) {
    test(`${path.basename(file)} ${mode.join(' ')}`, async (t) => {
      const cwd = project(t, Object.fromEntries(names.map((name) => [name, fs.readFileSync(file)])));
      const others = names.slice(1).flatMap((name) => ['--tab', name]);
      const { lines, stderr, exit } = await gyre([...mode, ...others, '--click', 'button', names[0]], { cwd });
      const printed = byTab(lines, names);
      assert.deepEqual(printed, outputs.find((output) => isDeepStrictEqual(output, printed)) ?? outputs[0]);
      assert.deepEqual([stderr, exit], ['', 0]);
    });
  }
}
