'use strict';

// run.js [--time SECONDS] [--seed N] [NAME...]: runs the fuzzers side by side, each until the time is up or it finds a fault.

const { parseArgs } = require('node:util');
const { fuzzers } = require('./fuzzers.js');

const BATCH_SIZE = 20_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { time: { type: 'string', default: '600' }, seed: { type: 'string', default: `${(Date.now() % 1e9) + 1}` } },
});
const names = fuzzers.map(({ name }) => name);
if (!(values.time > 0 && values.seed > 0) || positionals.some((name) => !names.includes(name))) {
  console.error(`usage: run.js [--time SECONDS] [--seed N] [NAME...], where the names are ${names.join(', ')}`);
  process.exit(2);
}

async function fuzz({ name, run }) {
  const start = Date.now();
  const seconds = () => Math.floor((Date.now() - start) / 1000);
  let inputs = 0;
  let cpuSeconds = 0;
  for (; seconds() < values.time; inputs += BATCH_SIZE) {
    cpuSeconds += await run({ seed: Number(values.seed) + inputs, count: BATCH_SIZE, keepsCorpus: true });
  }
  console.log(`${name}: no finding in ${inputs} inputs, ${seconds()} s, ${cpuSeconds.toFixed(1)} s of CPU time`);
}

for (const fuzzer of fuzzers.filter(({ name }) => positionals.length === 0 || positionals.includes(name))) {
  fuzz(fuzzer).catch((error) => {
    console.log(`${fuzzer.name}: ${error.message}`);
    process.exitCode = 1;
  });
}
