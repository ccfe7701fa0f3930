'use strict';

// Runs every recorded case on each of its hosts, live, with --virtual and traced. The format is in docs/testing.md.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { describe, it } = require('node:test');
const { isDeepStrictEqual } = require('node:util');
const { gyre } = require('./support/gyre.js');
const { checkTrace } = require('./trace/support.js');

const CASES = path.join(__dirname, 'cases');
const EXPECTED_FAILURES = fs
  .globSync('expectations/*.json', { cwd: __dirname })
  .flatMap((list) => require(`./${list}`));
const SUFFIX = '.expected.json';
const HOSTS = ['node', 'node10', 'browser'];
const MODES = { live: [], virtual: ['--virtual'], traced: ['--format', 'json', '--max-time', '50'] };

function findRuns() {
  return fs
    .globSync(`**/*${SUFFIX}`, { cwd: CASES })
    .sort()
    .flatMap((recording) => {
      const recorded = JSON.parse(fs.readFileSync(path.join(CASES, recording), 'utf8'));
      const file = recording.slice(0, -SUFFIX.length);
      return HOSTS.filter((host) => host in recorded).flatMap((host) =>
        Object.keys(MODES).map((mode) => ({ file, host, mode, outputs: recorded[host].outputs })),
      );
    });
}

const covers = ({ file, hosts, modes }, run) =>
  file === run.file &&
  (hosts?.includes(run.host) ?? true) &&
  (modes?.includes(run.mode === 'traced' ? 'virtual' : run.mode) ?? true);

const runs = findRuns();

function clicksOf(file) {
  const source = fs.readFileSync(path.join(CASES, file), 'utf8');
  return [...source.matchAll(/^(?:\/\/|<!--) click: (.*?)(?: -->)?$/gm)].flatMap((match) => ['--click', match[1]]);
}

/** What the trace says that the program did. */
async function traced(args, options) {
  const run = await gyre(['explain', ...args], options);
  const trace = JSON.parse(run.stdout);
  checkTrace(trace);
  return {
    lines: trace.stdout,
    exit: trace.exit,
    stdout: trace.stdout.join('\n'),
    stderr: [...trace.stderr, run.stderr].join('\n'),
  };
}

describe('recorded cases', () => {
  for (const run of runs) {
    const { file, host, mode, outputs } = run;
    it(`${file} on ${host}, ${mode}`, async () => {
      const cwd = path.join(CASES, path.dirname(file));
      const options = ['--host', host, ...MODES[mode], ...(host === 'browser' ? clicksOf(file) : [])];
      const { lines, exit, stdout, stderr } = await (mode === 'traced' ? traced : gyre)(
        [...options, path.basename(file)],
        { cwd },
      );
      // A browser has no exit code to record.
      const pageExit = Number(/: Uncaught /.test(stderr));
      const matches = outputs.some(
        (output) => (output.exit ?? pageExit) === exit && isDeepStrictEqual(output.lines, lines),
      );
      const expectation = EXPECTED_FAILURES.find((entry) => covers(entry, run));
      if (expectation) {
        assert.ok(!matches, 'This matches now: remove it from expectations/.');
        assert.ok(
          `${stdout}${stderr}`.includes(expectation.prints),
          `This fails for another cause than "${expectation.cause}":\n${stdout}${stderr}`,
        );
      } else if (!matches) {
        assert.deepEqual(
          { lines, exit, stderr },
          { lines: outputs[0].lines, exit: outputs[0].exit ?? pageExit, stderr: '' },
        );
      }
    });
  }

  it('has a case and a cause for each expected failure', () => {
    for (const entry of EXPECTED_FAILURES) {
      assert.ok(entry.cause && entry.prints && runs.some((run) => covers(entry, run)), `${entry.file} is stale.`);
    }
  });
});
