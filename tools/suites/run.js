'use strict';
// Runs outside test suites on gyre, and checks the results against failures.json. See docs/conformance.md.

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { isDeepStrictEqual, parseArgs } = require('node:util');

const SETS = [...require('./node_sets'), require('./web_set')];
const OUT_OF_SCOPE = new Set(require('./out_of_scope.json').flatMap(({ tests }) => tests));
/** For each test that is known to fail, what fails in it. */
const KNOWN = new Map(require('./failures.json').flatMap(({ tests }) => Object.entries(tests)));

const USAGE = `usage: node tools/suites/run.js [OPTIONS] COPY [TEST...]

COPY holds the test folder of Node. With no TEST, every test that is in scope runs.

  --set loop|io|web   run only this set; repeatable
  --once              do not try a test again after a surprise
  --reference         run on this Node, or on Chromium, instead of gyre
  --verbose           print every result, and the output of every failure`;

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function readCommandLine() {
  const options = {
    set: { type: 'string', multiple: true, default: SETS.map(({ name }) => name) },
    once: { type: 'boolean' },
    reference: { type: 'boolean' },
    verbose: { type: 'boolean' },
  };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const [copy, ...named] = positionals;
    if (!copy) throw new Error('COPY is missing');
    if (!fs.existsSync(path.join(copy, 'test/common/index.js'))) throw new Error(`${copy} has no test/common/index.js`);
    const unknown = values.set.find((name) => !options.set.default.includes(name));
    if (unknown) throw new Error(`there is no set "${unknown}"`);
    return { ...values, copy: fs.realpathSync(copy), named };
  } catch (error) {
    return refuse(`${error.message}\n\n${USAGE}`);
  }
}

/** Some tests time things, so a surprise counts only if it repeats. */
async function runTest(set, test, expected, settings) {
  for (let attempt = 1; ; attempt++) {
    const result = await set.run(test, settings);
    const asExpected = isDeepStrictEqual(result.failed, expected);
    if (asExpected || attempt === (settings.once ? 1 : 3)) return { ...result, asExpected };
  }
}

function print(test, { failed, output, asExpected }, expected) {
  if (failed.length === 0)
    console.log(asExpected ? `pass  ${test}` : `STALE ${test} passes: remove it from failures.json`);
  else if (asExpected) console.log(`known ${test}`);
  else console.log(`${expected.length > 0 ? 'STALE' : 'FAIL '} ${test} ${JSON.stringify(failed)}`);
  if (failed.length > 0) console.log(output.trimEnd().slice(-4000).replace(/^/gm, '      '));
}

/** @returns {Promise<number>} how many results were a surprise */
async function runSet(set, settings) {
  const { copy, named, reference, verbose } = settings;
  const files = set.list(copy);
  const tests = files.filter((test) => !OUT_OF_SCOPE.has(test) && (named.length === 0 || named.includes(test)));
  let passes = 0;
  let surprises = 0;
  for (const test of tests) {
    const expected = (!reference && KNOWN.get(test)) || [];
    const result = await runTest(set, test, expected, settings);
    if (result.failed.length === 0) passes++;
    if (!result.asExpected) surprises++;
    if (verbose || !result.asExpected) print(test, result, expected);
  }
  const share = (count) => `${passes} of ${count} (${((100 * passes) / count).toFixed(1)}%)`;
  if (named.length === 0) console.log(`${set.name}: ${share(tests.length)} in scope, ${share(files.length)} files`);
  else if (tests.length > 0) console.log(`${set.name}: ${share(tests.length)} named`);
  return surprises;
}

async function main() {
  const settings = readCommandLine();
  if (process.getuid() === 0) refuse('Run this as an ordinary user: some tests skip themselves as root.');

  const files = new Set(SETS.flatMap((set) => set.list(settings.copy)));
  for (const test of settings.named) {
    if (!files.has(test)) refuse(`${test} is in no set`);
    if (OUT_OF_SCOPE.has(test)) refuse(`${test} is out of scope: see out_of_scope.json`);
  }
  const stale = [
    ...[...OUT_OF_SCOPE, ...KNOWN.keys()].filter((test) => !files.has(test)),
    ...[...KNOWN.keys()].filter((test) => OUT_OF_SCOPE.has(test)),
  ];
  for (const test of stale) console.log(`STALE ${test} is listed twice, or is not in the copy`);

  const gyre = path.resolve(process.env.GYRE ?? path.join(__dirname, '../../build/gyre'));
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'suites-')));
  let surprises = stale.length;
  try {
    for (const set of SETS.filter(({ name }) => settings.set.includes(name))) {
      surprises += await runSet(set, { ...settings, gyre, scratch });
    }
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
  if (surprises > 0) console.log(`Results that do not match failures.json: ${surprises}`);
  process.exitCode = surprises > 0 ? 1 : 0;
}

main();
