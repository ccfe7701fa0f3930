'use strict';

// Each function runs on Node and on gyre, live and virtual, and must print the same.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { gyre, project, runProgram } = require('../support/gyre.js');

async function assertSameAsNode(args, options) {
  const node = await runProgram(process.execPath, args, options);
  assert.equal(node.exit, 0, node.stderr);
  assert.notEqual(node.stdout, '');
  for (const world of [[], ['--virtual']]) {
    const run = await gyre([...world, ...args], options);
    assert.equal(run.stdout + run.stderr, node.stdout);
  }
}

const PROGRAMS = {
  os: () => {
    const os = require('node:os');
    const steady =
      'arch availableParallelism getPriority homedir hostname machine networkInterfaces release tmpdir totalmem type userInfo';
    for (const name of steady.split(' ')) console.log(name, JSON.stringify(os[name]()));
    console.log(os.cpus().length, os.loadavg().length, os.uptime() > 0, os.freemem() > 0);
  },

  'v8.serialize': () => {
    const v8 = require('node:v8');
    const value = {
      map: new Map([[1n, /x/g]]),
      date: new Date(0),
      bytes: Buffer.from('abc'),
      floats: new Float64Array([0.5]),
    };
    value.self = value;
    console.log(v8.serialize(value).toString('hex'), v8.deserialize(v8.serialize(value)));
    for (const fault of [() => v8.serialize(Symbol('s')), () => v8.deserialize(Buffer.from('junk'))]) {
      try {
        fault();
      } catch (error) {
        console.log(error.message);
      }
    }
  },

  'heap statistics and promise hooks': () => {
    const v8 = require('node:v8');
    const statistics = [v8.getHeapStatistics(), v8.getHeapCodeStatistics(), ...v8.getHeapSpaceStatistics()];
    console.log(statistics.map(Object.keys).join(), statistics[0].used_heap_size > 0);
    let made = 0;
    const stop = v8.promiseHooks.onInit(() => made++);
    Promise.resolve().then();
    stop();
    console.log(made);
  },

  'histograms of seeded values': () => {
    const { createHistogram } = require('node:perf_hooks');
    let state = 1;
    const below = (limit) => {
      state = (state * 48271) % 2147483647;
      return state % limit;
    };
    for (let round = 0; round < 50; round++) {
      const histogram = createHistogram({ lowest: 1 + below(2) * below(100), highest: 2 ** 31, figures: 1 + below(4) });
      for (let count = below(60); count > 0; count--) histogram.record(200 + below(10 ** (1 + below(9))));
      const { count, min, max, mean, stddev, skewness, kurtosis, percentiles } = histogram;
      const moments = [mean, stddev, skewness, kurtosis].map((moment) => moment.toPrecision(6));
      console.log(
        count,
        min,
        max,
        moments,
        percentiles,
        histogram.percentile(1 + below(100)),
        histogram.cdf(below(5000)),
      );
    }
  },

  'performance observers and loop delay': () => {
    const { PerformanceObserver, monitorEventLoopDelay } = require('node:perf_hooks');
    new PerformanceObserver((list) =>
      console.log(
        list
          .getEntries()
          .map(({ name }) => name)
          .sort(),
      ),
    ).observe({
      entryTypes: ['measure', 'function'],
    });
    performance.timerify(function timed() {})();
    performance.measure('measured', performance.mark('start').name);
    const delay = monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    const wait = setInterval(() => {
      if (delay.count < 3) return;
      console.log(delay.disable(), delay.max > 5e5);
      clearInterval(wait);
    }, 5);
  },

  'util.parseEnv': () => {
    const lines = [
      'A=1',
      'export B = two words # note',
      '# C=3',
      'D="line\\nbreak # kept"',
      "E='a\nb'",
      'F=',
      'junk',
      'G="open',
      'A=last',
    ];
    console.log(require('node:util').parseEnv(lines.join('\r\n')));
  },
};

for (const [name, program] of Object.entries(PROGRAMS)) {
  test(name, () => assertSameAsNode(['-e', `(${program})()`]));
}

test('TypeScript files run with their types stripped', (t) => {
  const cwd = project(t, {
    'main.ts': `import { twice, type Count } from './twice.mts';\nimport old from './old.cts';\nconst n: Count = 2;\nconsole.log(twice(n), old);
      await import('./enum.ts').catch((error) => console.log(error.code));`,
    'twice.mts': 'export type Count = number;\nexport const twice = <T extends Count>(n: T): number => 2 * n;',
    'old.cts': 'module.exports = { kind: "commonjs" as string };',
    'enum.ts': 'export enum Colour { red }',
  });
  return assertSameAsNode(['main.ts'], { cwd });
});
