'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { WITHOUT_CHROMIUM } = require('../support/chromium.js');
const { disagreements } = require('./compare.js');

test("Node's output for generated programs is among gyre's outcomes", async () => {
  assert.deepEqual(await Array.fromAsync(disagreements('node', 1, 60)), []);
});

test("Chromium's output for generated programs is among gyre's outcomes", { skip: WITHOUT_CHROMIUM }, async () => {
  assert.deepEqual(await Array.fromAsync(disagreements('browser', 1, 20)), []);
});
