'use strict';

const { test } = require('node:test');
const { fuzzers } = require('./fuzzers.js');

for (const { name, run } of fuzzers) test(`a short run of the fuzzer ${name}`, () => run({ seed: 1, count: 3000 }));
