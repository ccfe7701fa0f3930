'use strict';

// record.js CASE.html...: opens each case in tabs of Chromium, and writes what they print to CASE.html.expected.json.
// A case is one page. Each of its tabs learns its role from a file name, and the first also gets a click on its button.

const fs = require('node:fs');
const http = require('node:http');
const { chromium } = require('playwright-core');

const TABS = ['a.html', 'b.html', 'c.html'];
const RUNS = 5;

async function runOnce(browser, origin) {
  const context = await browser.newContext();
  const lines = Object.fromEntries(TABS.map((name) => [name, []]));
  const pages = [];
  for (const name of TABS) {
    const page = await context.newPage();
    page.on('console', (message) => message.type() === 'log' && lines[name].push(message.text()));
    await page.goto(`${origin}/${name}`);
    pages.push(page);
  }
  await pages[0].click('button');
  await pages[0].waitForTimeout(1500);
  await context.close();
  return lines;
}

async function record(file, browser) {
  const server = http.createServer((_, response) =>
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(fs.readFileSync(file)),
  );
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const seen = new Set();
  for (let run = 0; run < RUNS; run++) {
    seen.add(JSON.stringify(await runOnce(browser, `http://127.0.0.1:${server.address().port}`)));
  }
  server.close();
  const expected = { engine: `Chromium ${browser.version()}`, outputs: [...seen].map((text) => JSON.parse(text)) };
  fs.writeFileSync(`${file}.expected.json`, `${JSON.stringify(expected, null, 1)}\n`);
}

async function main() {
  const args = ['--disable-gpu', '--disable-background-networking', '--disable-component-update'];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', args });
  for (const file of process.argv.slice(2)) await record(file, browser);
  await browser.close();
}

main();
