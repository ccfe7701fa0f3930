'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { gyre, project, runProgram } = require('../support/gyre.js');

const installed = (name) => path.join(__dirname, '../node_modules', name);

// The same suite serves both runners.
const SUITE = `
  const assert = require('node:assert');
  const fs = require('node:fs/promises');
  const { setTimeout: sleep } = require('node:timers/promises');
  const { describe, it, before } = globalThis.describe ? globalThis : require('node:test');
  describe('suite', () => {
    before(() => fs.writeFile('state', 'ready'));
    it('waits', async () => assert.equal(await sleep(Number(process.env.WAIT), 'done'), 'done'));
    it('reads', async () => assert.equal(await fs.readFile('state', 'utf8'), 'ready'));
    it('fails', () => assert.equal(1, 2));
    it.skip('is skipped', () => {});
  });`;

const RUNNERS = {
  mocha: [installed('.bin/mocha'), '--timeout', '100000', 'suite.js'],
  'node:test': ['suite.js'],
};

const report = ({ lines, exit }) => [
  exit,
  lines.filter((line) => !/^\s+at |duration_ms/.test(line)).map((line) => line.replace(/ \([\d.]+(ms|s|m)\)/, '')),
];

for (const [name, args] of Object.entries(RUNNERS)) {
  test(`${name} reports as on Node, live and with a minute skipped`, async (t) => {
    const cwd = project(t, { 'suite.js': SUITE });
    const virtual = await gyre(['--virtual', ...args], { cwd, env: { WAIT: '60000' } });
    assert.deepEqual(fs.readdirSync(cwd), ['suite.js']);
    const node = await runProgram(process.execPath, args, { cwd, env: { WAIT: '1' } });
    assert.match(node.stdout, /2 passing|pass 2/);
    assert.deepEqual(report(virtual), report(node));
    assert.deepEqual(report(await gyre(args, { cwd, env: { WAIT: '1' } })), report(node));
  });
}

// Live, the suite sleeps for 13 s.
test('promises-aplus-tests passes', async () => {
  const code = `require(${JSON.stringify(installed('promises-aplus-tests'))})({ deferred: () => Promise.withResolvers() }, { reporter: 'dot' });
    process.on('unhandledRejection', () => {});`;
  const run = await gyre(['--virtual', '-e', code]);
  assert.match(run.stdout, /872 passing/);
  assert.doesNotMatch(run.stdout, /failing/);
});
