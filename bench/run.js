'use strict';

// run.js [--runs N] [SECTION...]: times gyre beside Node, Bun and Deno. docs/performance.md has the method.

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '5' } },
  allowPositionals: true,
});

const installed = (pattern) => path.join(__dirname, fs.globSync(pattern, { cwd: __dirname }).sort()[0]);
const PEERS = {
  node: [process.execPath],
  bun: [installed('node_modules/@oven/*/bin/bun')],
  deno: [installed('node_modules/@deno/*/deno'), 'run', '--allow-all', '--no-lock'],
};
const GYRE = [path.join(__dirname, '../build/gyre')];

// With extra certificates, Node parses them at every start.
const { NODE_EXTRA_CA_CERTS, ...env } = { ...process.env, NO_COLOR: '1' };

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const printRow = (name, ...cells) =>
  console.log(name.padEnd(28) + cells.map((cell) => `${cell}`.padStart(10)).join(''));

/** Runs the commands by turns, so that a busy spell of the machine hits them alike. */
function sample(commands) {
  const samples = commands.map(() => []);
  for (let round = 0; round < Number(values.runs); round++) {
    commands.forEach(([program, ...args], index) => {
      const start = performance.now();
      const { stdout, status } = spawnSync(program, args, { env, encoding: 'utf8', timeout: 60_000 });
      samples[index].push({ time: performance.now() - start, output: status === 0 ? stdout : undefined });
    });
  }
  return samples;
}

const medianTime = (runs) => median(runs.map(({ time }) => time));

function compareGroup(group) {
  const folder = path.join(__dirname, 'workloads');
  const isInGroup = (file) => fs.readFileSync(path.join(folder, file), 'utf8').startsWith(`// group: ${group}\n`);
  printRow(`${group} (ms)`, ...Object.keys(PEERS), 'gyre', 'ratio');
  const ratios = fs
    .globSync('*.js', { cwd: folder })
    .sort()
    .filter(isInGroup)
    .map((file) => {
      const samples = sample([...Object.values(PEERS), GYRE].map((command) => [...command, path.join(folder, file)]));
      const printsAsNodeDoes = ({ output }) => output !== undefined && output === samples[0][0].output;
      const times = samples.map((runs) => (runs.every(printsAsNodeDoes) ? medianTime(runs) : Infinity));
      const ratio = Math.min(...times.slice(0, -1)) / times.at(-1);
      printRow(
        path.basename(file, '.js'),
        ...times.map((time) => (time < Infinity ? time.toFixed(0) : 'fails')),
        ratio.toFixed(2),
      );
      if (!(ratio > 0)) process.exitCode = 1;
      return ratio;
    });
  printRow(
    'geometric mean',
    '',
    '',
    '',
    '',
    (ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length)).toFixed(2),
  );
}

function measureScaling() {
  printRow('pending timers', 'node ms', 'gyre ms', 'node MiB', 'gyre MiB');
  const peakMemory = (runs) => median(runs.map(({ output }) => output.split(' ')[1] / 1024));
  for (const count of [0, 1e5, 1e6]) {
    const samples = sample(
      [PEERS.node, GYRE].map((command) => [...command, path.join(__dirname, 'scaling/pending-timers.js'), count]),
    );
    printRow(count.toLocaleString('en'), ...[...samples.map(medianTime), ...samples.map(peakMemory)].map(Math.round));
  }
  printRow('an hour with --virtual', '', 'gyre ms');
  for (const count of [3600, 100_000]) {
    const [runs] = sample([[...GYRE, '--virtual', path.join(__dirname, 'scaling/virtual-sleeps.js'), count]]);
    printRow(`${count.toLocaleString('en')} sleeps`, '', Math.round(medianTime(runs)));
  }
}

for (const section of positionals.length > 0
  ? positionals
  : ['scheduling', 'applications', 'io', 'workers', 'engine', 'startup', 'scaling']) {
  if (section === 'scaling') measureScaling();
  else compareGroup(section);
  console.log();
}
