'use strict';

const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

/** Loads one module of gyre's glue on Node. `neighbours` stand in for all that it requires. */
function loadGlue(name, neighbours = {}) {
  const filename = path.join(__dirname, '../../src', name);
  const module = { exports: {} };
  const run = vm.compileFunction(fs.readFileSync(filename, 'utf8'), ['module', 'exports', 'require'], { filename });
  run(module, module.exports, (id) => neighbours[id]);
  return module.exports;
}

module.exports = { loadGlue };
