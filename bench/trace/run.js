'use strict';

// run.js [RUNS]: times `gyre explain` as a whole process, and prints the medians beside those of a plain run.

const { execFileSync } = require('node:child_process');
const path = require('node:path');

const GYRE = process.env.GYRE ?? path.join(__dirname, '../../build/gyre');
const RUNS = Number(process.argv[2] ?? 7);
const PUZZLE = '../../examples/tasks-and-microtasks.js';

/** @type {[name: string, format: string, args: string[], target?: number][]} */
const CASES = [
  ['a puzzle on node', 'text', [PUZZLE], 100],
  ['a puzzle on node10', 'text', ['--host', 'node10', PUZZLE], 100],
  ['a puzzle on browser', 'text', ['--host', 'browser', PUZZLE], 100],
  ['a page with a click', 'text', ['--click', 'button', '../../examples/bubbling.html'], 100],
  ['100,000 steps as JSON', 'json', ['../viewer/orders.js'], 2000],
  ['100,000 steps as HTML', 'html', ['../viewer/orders.js'], 2000],
  ['a billion iterations', 'text', ['billion.js'], 10_000],
];

function median(args) {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    execFileSync(GYRE, args, { cwd: __dirname, stdio: ['ignore', 'ignore', 'inherit'] });
    return performance.now() - start;
  });
  return times.sort((first, second) => first - second)[RUNS >> 1].toFixed(1);
}

const printRow = (name, ...cells) =>
  console.log(name.padEnd(26) + cells.map((cell) => `${cell}`.padStart(14)).join(''));

printRow('explain (ms)', 'run --virtual', 'explain', 'target');
for (const [name, format, args, target] of CASES) {
  printRow(name, median(['--virtual', ...args]), median(['explain', '--format', format, ...args]), target);
}
