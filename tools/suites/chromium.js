'use strict';
// Runs a page on the real engine, to tell a fault of gyre's from one of the test's.

const { once } = require('node:events');
const fs = require('node:fs/promises');
const http = require('node:http');
const path = require('node:path');

const TIME_LIMIT = 90_000;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };

function serve(site) {
  return http.createServer(async (request, response) => {
    const file = path.join(site, new URL(request.url, 'http://localhost').pathname);
    const content = await fs.readFile(file).catch(() => null);
    response.writeHead(content ? 200 : 404, { 'content-type': TYPES[path.extname(file)] ?? 'text/plain' }).end(content);
  });
}

/** Opens `page` of `site` until `isDone` holds for what it has logged, or the time is up. */
async function runInChromium(site, page, isDone) {
  const { chromium } = require('playwright-core');
  const server = serve(site).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
  const { promise: ended, resolve: end } = Promise.withResolvers();
  const timer = setTimeout(end, TIME_LIMIT);
  let output = '';
  try {
    const tab = await browser.newPage();
    tab.on('console', (message) => {
      output += `${message.text()}\n`;
      if (isDone(output)) end();
    });
    await tab.goto(`http://localhost:${server.address().port}/${page}`, { waitUntil: 'commit' });
    await ended;
    return { output };
  } finally {
    clearTimeout(timer);
    await browser.close();
    server.close();
  }
}

module.exports = { runInChromium };
