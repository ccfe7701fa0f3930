'use strict';

const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const readline = require('node:readline');
const { after, before } = require('node:test');
const { launchChromium } = require('../support/chromium.js');
const { GYRE } = require('../support/gyre.js');

const HOSTILE = '</script><img src=x onerror=alert(1)><!--<script>alert(2)</script> "\' &amp; {job} $& \u2028';

/** Starts `gyre serve` on a free port. */
async function startPlayground(env) {
  const child = spawn(GYRE, ['serve'], { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'ignore'] });
  const [address] = await once(readline.createInterface(child.stdout), 'line');
  const { origin, port, hash } = new URL(address);
  const stop = async () => child.kill('SIGINT') && (await once(child, 'exit'));
  return { address, origin, port, token: hash.slice(1), stop };
}

/**
 * Call it in a suite, whose tests then share one browser.
 * @returns what opens a page for a test. The test fails if that page throws or reports an error.
 */
function withBrowser() {
  let browser;
  before(async () => {
    browser = await launchChromium();
  });
  after(() => browser.close());
  return async (t, url, { expectedError, ...options } = {}) => {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, locale: 'en-US', ...options });
    const page = await context.newPage();
    const errors = [];
    const requests = [];
    page.on('pageerror', (error) => errors.push(error.stack));
    page.on('dialog', (dialog) => dialog.type() === 'alert' && errors.push(`alert: ${dialog.message()}`));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('request', (request) => requests.push(request.url()));
    t.after(async () => {
      await context.close();
      assert.deepEqual(
        errors.filter((error) => !expectedError?.test(error)),
        [],
      );
    });
    await page.goto(url);
    return Object.assign(page, { requested: requests });
  };
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const text = async (page, selector) => (await texts(page, selector)).join('\n');
const printed = (page) => texts(page, '.printed:not([data-when=later])');

/** Fails if any of `HOSTILE` has become markup. */
async function assertInert(page) {
  assert.equal(await page.locator('img:not(h1 img), #app script, iframe').count(), 0);
}

module.exports = { HOSTILE, assertInert, printed, startPlayground, text, texts, withBrowser };
