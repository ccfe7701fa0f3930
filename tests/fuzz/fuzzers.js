'use strict';

// Each file in parsers/ is a fuzzer. One in C++ is for libFuzzer. One in JavaScript exports `generate(random)` and
// `examine(input)`, which throws if something is wrong. With `isCompared`, it runs on gyre too, and must return the same.

const { execFile } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { inspect, promisify } = require('node:util');
const { GYRE } = require('../support/gyre.js');
const { Random } = require('./random.js');

const BUILD = path.join(__dirname, '../../build');
const CPU_SECONDS_OF_A_HANG = 120;

function run(command) {
  const limited = ['-c', `ulimit -t ${CPU_SECONDS_OF_A_HANG} && "$@" && times >&2`, 'bash', ...command];
  return promisify(execFile)('bash', limited, { maxBuffer: Infinity, env: { ...process.env, LC_ALL: 'C' } }).catch(
    ({ code, stderr }) => {
      throw new Error(`exit ${code}\n${stderr}`);
    },
  );
}

/** From the last line of the shell's `times`. */
function cpuSecondsOf({ stderr }) {
  const [, ...numbers] = /(\d+)m([\d.]+)s (\d+)m([\d.]+)s\n$/.exec(stderr).map(Number);
  return (numbers[0] + numbers[2]) * 60 + numbers[1] + numbers[3];
}

async function runNative(name, { seed, count, keepsCorpus }) {
  const folder = path.join(BUILD, 'corpora', name);
  fs.mkdirSync(folder, { recursive: true });
  const options = [`-seed=${seed}`, `-runs=${count}`, '-max_len=512', '-verbosity=0', `-artifact_prefix=${folder}-`];
  return cpuSecondsOf(await run([path.join(BUILD, `fuzz_${name}`), ...options, ...(keepsCorpus ? [folder] : [])]));
}

async function runScript(name, { seed, count }) {
  const { generate, isCompared } = require(`./parsers/${name}.js`);
  const batch = [path.join(__dirname, 'batch.js'), name, seed, count];
  const onNode = await run([process.execPath, ...batch]);
  if (!isCompared) return cpuSecondsOf(onNode);
  const onGyre = await run([GYRE, ...batch]);
  const [expected, actual] = [onNode, onGyre].map(({ stdout }) => stdout.split('\n'));
  const index = expected.findIndex((line, at) => line !== actual[at]);
  if (index < 0) return cpuSecondsOf(onNode) + cpuSecondsOf(onGyre);
  const input = inspect(generate(new Random(seed + index)), {
    depth: null,
    compact: true,
    breakLength: Infinity,
    maxArrayLength: null,
  });
  throw new Error(`seed ${seed + index}, input ${input}\nNode: ${expected[index]}\ngyre: ${actual[index]}`);
}

/** `run` tries `count` inputs, and gives the CPU seconds that they took. It rejects with a finding. */
const fuzzers = fs
  .readdirSync(path.join(__dirname, 'parsers'))
  .map(path.parse)
  .filter(({ ext }) => ext !== '.h')
  .map(({ name, ext }) => ({ name, run: (batch) => (ext === '.cc' ? runNative : runScript)(name, batch) }));

module.exports = { fuzzers };
