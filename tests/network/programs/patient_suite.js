'use strict';

// For mocha. On a real clock these tests take over a minute.

const assert = require('node:assert/strict');
const http = require('node:http');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');

let failuresLeft = 5;
const routes = {
  '/flaky': (response) => response.writeHead(failuresLeft-- > 0 ? 503 : 200).end(),
  '/slow': (response) => setTimeout(() => response.end('at last'), 8000),
  '/silent': () => {},
};
const server = http.createServer((request, response) => routes[request.url](response));
const url = (path) => `http://localhost:${server.address().port}${path}`;

before(() => once(server.listen(0, 'localhost'), 'listening'));
after(() => server.close().closeAllConnections());

it('retries with a growing delay', async () => {
  const statuses = [];
  for (let delay = 1000; ; delay *= 2) {
    const response = await fetch(url('/flaky'));
    statuses.push(response.status);
    if (response.ok) break;
    await sleep(delay);
  }
  assert.deepEqual(statuses, [503, 503, 503, 503, 503, 200]);
});

it('waits for a slow answer', async () => {
  const response = await fetch(url('/slow'), { signal: AbortSignal.timeout(9000) });
  assert.equal(await response.text(), 'at last');
});

it('gives up on a silent server', async () => {
  await assert.rejects(fetch(url('/silent'), { signal: AbortSignal.timeout(15_000) }), { name: 'TimeoutError' });
});

it('notices an idle socket', async () => {
  const start = Date.now();
  const request = http.get(url('/silent'), { timeout: 10_000 });
  await once(request, 'timeout');
  assert.ok(Date.now() - start >= 9_999);
  await once(request.destroy(), 'error');
});
