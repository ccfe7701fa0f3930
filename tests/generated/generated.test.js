'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { WITHOUT_CHROMIUM } = require('../support/chromium.js');
const { disagreements } = require('./compare.js');

/** A search that is cut short can miss an order that the real engine gives only once in a while. */
async function firmDisagreements(host, count) {
  const firm = [];
  for (const found of await Array.fromAsync(disagreements(host, 1, count))) {
    firm.push(...(found.exhausted ? [found] : await Array.fromAsync(disagreements(host, found.seed, 1))));
  }
  return firm;
}

test("Node's output for generated programs is among gyre's outcomes", async () => {
  assert.deepEqual(await firmDisagreements('node', 60), []);
});

test("Chromium's output for generated programs is among gyre's outcomes", { skip: WITHOUT_CHROMIUM }, async () => {
  assert.deepEqual(await firmDisagreements('browser', 20), []);
});
