'use strict';

// The real engines. Each runs FOLDER/main.js, and gives the lines that it prints.

const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { launchChromium } = require('../support/chromium.js');
const { runProgram } = require('../support/gyre.js');

const node = (folder) => ({
  run: async () => (await runProgram(process.execPath, ['main.js'], { cwd: folder })).lines,
  close() {},
});

async function browser(folder) {
  const server = http.createServer(({ url }, response) => {
    const type = url === '/' ? 'text/html' : 'text/javascript';
    response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' });
    if (url === '/') response.end('<!doctype html><body><script src="main.js"></script></body>');
    else response.end(url === '/main.js' ? fs.readFileSync(path.join(folder, 'main.js')) : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const chromium = await launchChromium();
  const page = await chromium.newPage();
  let lines = [];
  page.on('console', (message) => message.type() === 'log' && lines.push(message.text()));
  return {
    // A page never says that it has ended, so this waits for as many lines as are expected, and then a little.
    async run(expectedLength) {
      lines = [];
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      for (let waited = 0; lines.length < expectedLength && waited < 1500; waited += 10) await sleep(10);
      for (let length; length !== lines.length; await sleep(80)) length = lines.length;
      return lines;
    },
    async close() {
      await chromium.close();
      server.close();
    },
  };
}

module.exports = { browser, node };
