'use strict';

// record.js [PATH...]: runs examples on the real engines, and writes what they print to recorded.json.
// Run it on the pinned Node. NODE_10 names Node 10's program.

const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { EXAMPLES, readExamples } = require('../../viewer/build/examples.ts');
const { launchChromium } = require('../support/chromium.js');

const RECORDING = path.join(__dirname, 'recorded.json');
const RUNS = { node: 20, node10: 20, browser: 5 };
const NODES = { node: process.execPath, node10: process.env.NODE_10 ?? 'node10' };
const TYPES = { '.html': 'text/html', '.json': 'application/json' };
/** As gyre paces a user's input. */
const [PRESS_MS, PAUSE_MS] = [20, 50];
const SETTLE_MS = 3000;

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function serve(request, response) {
  const { pathname, search } = new URL(request.url, 'http://127.0.0.1');
  const file = path.join(EXAMPLES, pathname);
  if (!fs.existsSync(file)) return response.writeHead(404).end();
  const type = search ? 'text/html' : (TYPES[path.extname(file)] ?? 'text/javascript');
  const script = `<script${file.endsWith('.mjs') ? ' type="module"' : ''} src="${pathname}"></script>`;
  response.writeHead(200, { 'content-type': `${type}; charset=utf-8` });
  response.end(search ? `<!doctype html><body>${script}` : fs.readFileSync(file));
}

async function runInBrowser(browser, url, options) {
  const list = { type: 'string', multiple: true, default: [] };
  const { click, tab } = parseArgs({ args: options, options: { click: list, tab: list, at: list } }).values;
  const context = await browser.newContext();
  const lines = [];
  context.on('console', (message) => message.type() === 'log' && lines.push(message.text()));
  for (const other of tab) await (await context.newPage()).goto(new URL(other, url).href);
  const page = await context.newPage();
  await page.goto(url.endsWith('.html') ? url : `${url}?in-a-page`);
  const boxes = await Promise.all(click.map((selector) => page.locator(selector).boundingBox()));
  // A user does not wait for the page to answer, as page.click would. In gyre it takes --at to click in mid-task.
  const mouse = await context.newCDPSession(page);
  for (const box of boxes) {
    const press = { x: box.x + 5, y: box.y + 5, button: 'left', clickCount: 1 };
    await sleep(PAUSE_MS);
    mouse.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...press });
    await sleep(PRESS_MS);
    mouse.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...press });
  }
  await sleep(SETTLE_MS);
  await page.evaluate('0');
  await context.close();
  return lines;
}

async function tally(runs, runOnce) {
  const counts = new Map();
  for (let run = 0; run < runs; run++) {
    const output = JSON.stringify(await runOnce());
    counts.set(output, (counts.get(output) ?? 0) + 1);
  }
  return [...counts].map(([output, count]) => ({ count, lines: JSON.parse(output) })).sort((a, b) => b.count - a.count);
}

async function main(chosen) {
  const recorded = fs.existsSync(RECORDING) ? require(RECORDING) : {};
  const server = http.createServer(serve).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await launchChromium();
  const onNode = (host, argument) => execFileSync(NODES[host], [argument], { cwd: EXAMPLES, encoding: 'utf8' });
  for (const { path: file, runs } of readExamples()) {
    if (chosen.length > 0 && !chosen.includes(file)) continue;
    recorded[file] = {};
    for (const { host, options } of runs) {
      const engine = host === 'browser' ? `Chromium ${browser.version()}` : `Node ${onNode(host, '--version').trim()}`;
      const outputs = await tally(RUNS[host], () =>
        host === 'browser'
          ? runInBrowser(browser, `http://127.0.0.1:${server.address().port}/${file}`, options)
          : onNode(host, file).split('\n').slice(0, -1),
      );
      recorded[file][host] = { engine, outputs };
      for (const { count, lines } of outputs) console.log(`${file} ${host} x${count}: ${lines.join(' | ')}`);
    }
  }
  fs.writeFileSync(RECORDING, `${JSON.stringify(recorded, null, 2)}\n`);
  await browser.close();
  server.close();
}

main(process.argv.slice(2));
