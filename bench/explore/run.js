'use strict';

// run.js [RUNS]: how fast gyre explore tries schedules of the package races, against starting Node for each run.

const { execFileSync, spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');

const GYRE = process.env.GYRE ?? path.join(__dirname, '../../build/gyre');
const RUNS = Number(process.argv[2] ?? 1000);
const RACES = ['agentkeepalive.js', 'jfs.js', 'mkdirp.js', 'write-file-atomic.js'];
// NODE_EXTRA_CA_CERTS makes Node parse certificates at every start, which would flatter gyre.
const { NODE_EXTRA_CA_CERTS, ...env } = process.env;
const options = { cwd: path.join(__dirname, '../../tests/explore/races'), env, stdio: ['ignore', 'pipe', 'ignore'] };
const firstCore = /Cpus_allowed_list:\s*(\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1];

/** `work` returns how many runs it has made. */
function rate(work) {
  const start = performance.now();
  return work() / ((performance.now() - start) / 1000);
}

function explore(prefix, jobs, file) {
  const [program, ...args] = [...prefix, GYRE, 'explore', '--json', '--runs', `${RUNS}`, '--jobs', `${jobs}`, file];
  return JSON.parse(spawnSync(program, args, options).stdout).runs;
}

function respawn(file) {
  const runs = Math.ceil(RUNS / 40);
  for (let run = 0; run < runs; run++) spawnSync('taskset', ['-c', firstCore, process.execPath, file], options);
  return runs;
}

/** The most memory that the search and its job hold, in MiB, in each quarter of its time. */
async function memoryOver(runs, file) {
  const search = spawn(GYRE, ['explore', '--runs', `${runs}`, '--jobs', '1', file], { ...options, stdio: 'ignore' });
  const samples = [];
  const sampler = setInterval(() => {
    const sizes = execFileSync('ps', ['-o', 'rss=', '-p', `${search.pid}`, '--ppid', `${search.pid}`], {
      encoding: 'utf8',
    });
    samples.push(sizes.split('\n').reduce((sum, size) => sum + Number(size), 0) / 1024);
  }, 100);
  await once(search, 'exit');
  clearInterval(sampler);
  const quarter = (index) => samples.slice((samples.length * index) / 4, (samples.length * (index + 1)) / 4);
  return [0, 1, 2, 3].map((index) => Math.round(Math.max(...quarter(index))));
}

function printRow(name, ...cells) {
  console.log(name.padEnd(26) + cells.map((cell) => cell.padStart(12)).join(''));
}

printRow('runs a second', 'node', 'one core', 'ratio (8)', 'one job', 'two jobs', 'ratio (1.7)');
for (const file of RACES) {
  const [node, oneCore] = [rate(() => respawn(file)), rate(() => explore(['taskset', '-c', firstCore], 1, file))];
  const [one, two] = [1, 2].map((jobs) => rate(() => explore([], jobs, file)));
  printRow(file, ...[node, oneCore, oneCore / node, one, two, two / one].map((figure) => figure.toFixed(1)));
}
memoryOver(RUNS * 10, 'jfs.js').then((peaks) =>
  console.log(`MiB over ${RUNS * 10} runs of jfs.js, by quarter: ${peaks.join(', ')}`),
);
