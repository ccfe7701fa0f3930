'use strict';

const { gyre, project } = require('../support/gyre.js');

/** Runs `markup` as page.html, in a folder with `files`. */
function runPage(t, markup, options = [], files = {}) {
  const cwd = project(t, { 'page.html': markup, ...files });
  return gyre([...options, 'page.html'], { cwd, env: { no_proxy: '*' } });
}

/** Runs `code` as a module, so that it can await. */
const runModule = (t, code, options, files) => runPage(t, `<script type="module">${code}</script>`, options, files);

module.exports = { runModule, runPage };
