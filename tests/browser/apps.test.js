'use strict';

// Apps on published frameworks, unchanged, against what they print in Chromium. To record one again, put it in a folder
// with cities.json and its libraries.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { it } = require('node:test');
const { gyre, project } = require('../support/gyre.js');

const LIBRARIES = {
  'react.html': ['react/umd/react.development.js', 'react-dom/umd/react-dom.development.js'],
  'vue.html': ['vue/dist/vue.esm-browser.prod.js'],
};

for (const [app, libraries] of Object.entries(LIBRARIES)) {
  for (const mode of [[], ['--virtual']]) {
    it(`${app} renders, answers a click and fetches ${mode}`, async (t) => {
      const files = [`apps/${app}`, 'apps/cities.json', ...libraries.map((file) => `../node_modules/${file}`)];
      const contents = files.map((file) => [path.basename(file), fs.readFileSync(path.join(__dirname, file))]);
      const cwd = project(t, Object.fromEntries(contents));
      const { lines, exit, stderr } = await gyre([...mode, '--click', '#more', '--click', '#load', app], { cwd });
      const [recorded] = require(`./apps/${app}.expected.json`).browser.outputs;
      assert.deepEqual({ lines, exit, stderr }, { lines: recorded.lines, exit: 0, stderr: '' });
    });
  }
}
