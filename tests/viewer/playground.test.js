'use strict';

// The page of `gyre serve`, in Chromium.

const assert = require('node:assert/strict');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { after, before, describe, it } = require('node:test');
const { WITHOUT_CHROMIUM } = require('../support/chromium.js');
const { project } = require('../support/gyre.js');
const { HOSTILE, assertInert, printed, startPlayground, text, texts, withBrowser } = require('./support.js');

describe('the playground', { skip: WITHOUT_CHROMIUM }, () => {
  const open = withBrowser();
  let server;
  before(async () => {
    server = await startPlayground();
  });
  after(() => server.stop());

  /** Does what starts a run, and waits until its steps are shown. */
  async function settle(page, action, route = '**/explain') {
    await Promise.all([page.waitForResponse(route), action()]);
    await page.locator('#run[aria-busy=false]').waitFor();
  }

  async function openPlayground(t, options) {
    const page = await open(t, server.address, options);
    await page.locator('.printed').first().waitFor();
    return page;
  }

  async function write(page, code) {
    await page.click('.cm-content');
    await page.keyboard.press('Control+a');
    await page.keyboard.insertText(code);
  }

  const run = (page) => settle(page, () => page.keyboard.press('Control+Enter'));

  async function output(page) {
    await page.click('#last');
    return printed(page);
  }

  it('opens on an example that is ready to step, with the token out of sight', async (t) => {
    const page = await openPlayground(t);
    assert.equal(page.url(), `${server.origin}/`);
    assert.match(await text(page, '.about'), /microtask/);
    await page.locator('.printed', { hasText: 'timer B' }).click();
    assert.equal((await text(page, '.cm-line[aria-current=true]')).trim(), "console.log('timer B');");
    await page.click('#language');
    assert.match(await text(page, '.about'), /微任务/);
    assert.ok(page.requested.every((url) => url.startsWith(server.origin)));
  });

  it('runs an example on the host that is picked', async (t) => {
    const page = await openPlayground(t);
    await settle(page, () => page.selectOption('#example', 'await.js'));
    assert.equal((await output(page))[1], 'after await: data');
    await page.selectOption('#host', 'node10');
    assert.equal(await page.locator('.stale').count(), 1);
    await settle(page, () => page.click('#run'));
    assert.equal((await output(page))[3], 'after await: data');
  });

  it("runs an example's other files, its clicks and its clock", async (t) => {
    const page = await openPlayground(t);
    await settle(page, () => page.selectOption('#example', 'xhr/index.html'));
    assert.deepEqual(await texts(page, '.files [aria-pressed]'), ['index.html', 'weather.json']);
    assert.equal((await output(page)).at(-1), 'response: Sunny');
    await settle(page, () => page.selectOption('#example', 'input-before-timers.html'));
    assert.equal(await page.inputValue('#clock'), 'live');
    assert.deepEqual(await output(page), ['mousedown', 'click', 'timer']);
  });

  it('edits, runs and steps from the keyboard, and keeps the draft over a reload', async (t) => {
    const page = await openPlayground(t);
    await write(page, `console.log(${JSON.stringify(HOSTILE)});`);
    await page.keyboard.press('ArrowRight');
    assert.equal(await page.inputValue('#scrubber'), '-1');
    await run(page);
    await page.keyboard.press('End');
    assert.deepEqual(await printed(page), [HOSTILE]);
    await assertInert(page);

    await page.reload();
    assert.match(await text(page, '.cm-content'), /^console.log\("<\/script>/);
    assert.equal(await page.locator('.printed').count(), 0);
  });

  it('keeps edits while another example is open, until they are discarded', async (t) => {
    const page = await openPlayground(t);
    await write(page, 'mine();');
    await page.focus('#example');
    await settle(page, () => page.selectOption('#example', 'hoisting.js'));
    await page.keyboard.press('ArrowRight');
    assert.deepEqual([await page.inputValue('#example'), await page.inputValue('#scrubber')], ['hoisting.js', '0']);
    await page.selectOption('#example', 'tasks-and-microtasks.js');
    assert.equal(await text(page, '.cm-content'), 'mine();');
    await settle(page, () => page.click('#reset'));
    assert.equal((await output(page))[0], 'script starts');
  });

  it('adds a file, and brings it to the front when a step is in it', async (t) => {
    const page = await openPlayground(t);
    await page.selectOption('#example', 'script');
    await write(page, "require('./other.js');");
    const names = ['../other.js', 'other.js'];
    page.on('dialog', (dialog) => dialog.accept(names.shift()));
    await page.click('[aria-label="Add a file"]');
    await write(page, "console.log('elsewhere');");
    await page.click('.files [aria-pressed=false]');
    await run(page);
    await page.click('.printed');
    assert.equal(await text(page, '.files [aria-pressed=true]'), 'other.js');
    assert.equal(await text(page, '.cm-line[aria-current=true]'), "console.log('elsewhere');");
  });

  it('shows a syntax error in the editor, and a bad option in words', async (t) => {
    const page = await openPlayground(t, { expectedError: /400/ });
    await write(page, 'let a;\nlet b = = 1;');
    await run(page);
    assert.equal(await text(page, '.cm-line[aria-current=true]'), 'let b = = 1;');
    await page.fill('#options', '--<b>bold</b>');
    await run(page);
    assert.match(await text(page, '[role=alert]'), /'--<b>bold<\/b>' is not an option/);
  });

  it('finds the orders of a race, and steps through each', async (t) => {
    const page = await openPlayground(t);
    await settle(page, () => page.selectOption('#example', 'race.js'));
    await settle(page, () => page.click('#explore'));
    assert.equal(await page.locator('.outcome').count(), 2);
    const first = await output(page);
    await settle(page, () => page.click('.outcome[aria-pressed=false]'));
    assert.deepEqual([first, await output(page)].sort(), [
      ['immediate', 'timer'],
      ['timer', 'immediate'],
    ]);
  });

  it('says what to do when it is opened without its token', async (t) => {
    const page = await open(t, server.origin, { expectedError: /401/ });
    assert.match(await page.textContent('[role=alert]'), /open the address that gyre serve printed/);
  });

  it('lets no page of another origin start a run or frame it, even one that knows the token', async (t) => {
    const foreign = http.createServer((_, response) => response.setHeader('content-type', 'text/html').end('<body>'));
    await once(foreign.listen(0, '127.0.0.1'), 'listening');
    t.after(() => foreign.close());
    const mark = path.join(project(t, {}), 'ran');
    const code = `require('fs').writeFileSync(${JSON.stringify(mark)}, '')`;
    const body = JSON.stringify({ files: [{ name: 'main.js', text: code }], host: 'node', live: true });

    const page = await open(t, `http://127.0.0.1:${foreign.address().port}`, {
      expectedError: /CORS|Failed|frame-ancestors/,
    });
    const attempts = await page.evaluate(
      async ({ address, origin, token, body }) => {
        const attempt = (options) =>
          fetch(`${origin}/explain`, { method: 'POST', body, ...options }).then(
            (response) => response.ok,
            () => false,
          );
        const frame = Object.assign(document.createElement('iframe'), { src: address });
        await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
        return [await attempt({ headers: { 'x-gyre-token': token } }), await attempt({ mode: 'no-cors' })];
      },
      { address: server.address, origin: server.origin, token: server.token, body },
    );
    assert.deepEqual(attempts, [false, false]);
    assert.equal(await page.frames()[1].locator('#app').count(), 0);
    assert.ok(!fs.existsSync(mark));
  });
});
