'use strict';

// compare.js HOST FIRST COUNT: holds gyre to the real engine on generated programs, and shrinks each disagreement.

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { isDeepStrictEqual } = require('node:util');
const { gyre } = require('../support/gyre.js');
const engines = require('./engines.js');
const { generate, simplifications, sourceOf } = require('./programs.js');

// A short search settles most races.
const SEARCHES = [60, 600, 6000];

/** Gives nothing if the real engine's output is among gyre's outcomes. */
async function disagreementOn(source, host, engine, cwd, searches = SEARCHES) {
  fs.writeFileSync(path.join(cwd, 'main.js'), source);
  const { lines: usual } = await gyre(['--virtual', '--host', host, 'main.js'], { cwd });
  const real = await engine.run(usual.length);
  if (isDeepStrictEqual(real, usual)) return undefined;
  let report;
  for (const runs of searches) {
    const options = ['--json', '--jobs', '1', '--runs', `${runs}`, '--time', '50', '--host', host];
    report = JSON.parse((await gyre(['explore', ...options, 'main.js'], { cwd })).stdout);
    if (report.outcomes.some(({ stdout }) => isDeepStrictEqual(stdout, real))) return undefined;
    if (report.exhausted) break;
  }
  return { source, real, usual, outcomes: report.outcomes.length, exhausted: report.exhausted };
}

async function shrink(tree, found, check) {
  for (const simpler of simplifications(tree)) {
    const still = await check(simpler, SEARCHES.slice(0, -1));
    if (still) return shrink(simpler, still, check);
  }
  return found;
}

async function* disagreements(host, first, count) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gyre-generated-'));
  fs.writeFileSync(path.join(folder, 'data.txt'), '');
  const engine = await engines[host](folder);
  const check = (tree, searches) => disagreementOn(sourceOf(host, tree), host, engine, folder, searches);
  try {
    for (let seed = first; seed < first + count; seed++) {
      const tree = generate(host, seed);
      const found = await check(tree);
      if (found) yield { seed, ...(await shrink(tree, found, check)) };
    }
  } finally {
    await engine.close();
    fs.rmSync(folder, { recursive: true });
  }
}

async function main([host, first, count]) {
  let failures = 0;
  for await (const { source, ...facts } of disagreements(host, Number(first), Number(count))) {
    failures++;
    console.log(`${JSON.stringify(facts)}\n${source.split('\n\n')[1]}`);
  }
  console.log(`${count - failures} of ${count} programs agree`);
  process.exitCode = Number(failures > 0);
}

if (require.main === module) main(process.argv.slice(2));

module.exports = { disagreements };
