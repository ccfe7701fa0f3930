'use strict';

// run.js [RUNS]: times pages as whole processes, on gyre and on Node with jsdom by turns, and prints the medians.

const { execFileSync } = require('node:child_process');
const path = require('node:path');

const GYRE = process.env.GYRE ?? path.join(__dirname, '../../build/gyre');
const RUNS = Number(process.argv[2] ?? 11);
/** How many times faster gyre should be. */
const TARGETS = { 'small.html': 10, 'ten-thousand-nodes.html': 1 };
// NODE_EXTRA_CA_CERTS makes Node parse certificates at every start, which would flatter gyre.
const { NODE_EXTRA_CA_CERTS, ...env } = process.env;

const median = (runs) => runs.map((run) => run.milliseconds).sort((first, second) => first - second)[runs.length >> 1];

function time(program, args) {
  const start = performance.now();
  const output = execFileSync(program, args, { cwd: __dirname, env, encoding: 'utf8' });
  return { output, milliseconds: performance.now() - start };
}

function printRow(name, ...cells) {
  console.log(name.padEnd(26) + cells.map((cell) => cell.padStart(14)).join(''));
}

printRow('page (ms)', 'node + jsdom', 'gyre', 'ratio', 'target');
for (const [page, target] of Object.entries(TARGETS)) {
  const [onNode, onGyre] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    onNode.push(time(process.execPath, ['on_jsdom.js', page]));
    onGyre.push(time(GYRE, [page]));
    if (onNode[run].output !== onGyre[run].output) throw new Error(`${page} prints something else on gyre`);
  }
  const figures = [median(onNode), median(onGyre), median(onNode) / median(onGyre)];
  printRow(page, ...figures.map((figure) => figure.toFixed(1)), `${target}`);
}
