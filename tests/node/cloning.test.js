'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { gyre, runProgram } = require('../support/gyre.js');

// Small values take a short cut and the rest go through V8. Node has only the one way.
function printClonesOfRandomValues() {
  let seed = 1;
  const below = (limit) => {
    seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
    return (seed >>> 8) % limit;
  };
  const pick = (options) => options[below(options.length)];
  let made = [];
  let getterCalls = 0;

  function fill(object, depth) {
    made.push(object);
    for (let count = below(4); count > 0; count--) {
      const value = randomValue(depth + 1);
      const key = pick(['a', 'b', 'c', 0, 1, 5, 'a', 'b', 'toString', '__proto__', Symbol.iterator]);
      const source = below(25) === 0 ? { get: () => getterCalls++ } : { value, writable: true };
      Object.defineProperty(object, key, { ...source, enumerable: below(10) > 0, configurable: true });
    }
    return object;
  }

  function randomValue(depth) {
    if (depth > 3 || below(3) === 0) return pick([1, -0, Number.NaN, 'é', '', null, undefined, true, 2n, 0.5]);
    if (below(30) === 0) return pick([...made, new Date(0), /a/g, new Set([1]), Object('s'), () => {}, Symbol('s')]);
    return fill(pick([{}, {}, [], [], new Array(3), Object.create(null), Object.create({ inherited: 1 })]), depth);
  }

  for (let round = 0; round < 3000; round++) {
    made = [];
    try {
      const clone = structuredClone(randomValue(0));
      console.log(
        require('node:util').inspect(clone, { depth: 9, showHidden: true, breakLength: Infinity }),
        getterCalls,
      );
    } catch (error) {
      console.log(error.name, getterCalls);
    }
  }
}

test('seeded random values clone as they do on Node', async () => {
  const args = ['-e', `(${printClonesOfRandomValues})()`];
  const expected = await runProgram(process.execPath, args);
  assert.ok(expected.lines.length >= 3000, expected.stderr);
  assert.deepEqual((await gyre(args)).lines, expected.lines);
});
