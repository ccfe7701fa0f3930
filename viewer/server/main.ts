// The server of `gyre serve`. gyre runs it as a program, with the port as its argument.

import { randomBytes } from 'node:crypto';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Refusal } from '../protocol.ts';
import { checkCaller, checkHost } from './guard.ts';
import { Refused } from './refusal.ts';
import { readJob } from './request.ts';
import { run, stopAllRuns } from './run.ts';

/** From build/bundle.ts. */
declare const PLAYGROUND_PAGE: string;

const USAGE_ERROR = 2;
const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

const port = Number(process.argv.at(-1));
const token = randomBytes(18).toString('base64url');

async function answer(request: http.IncomingMessage, abandoned: AbortSignal): Promise<[string, string | Buffer]> {
  checkHost(request);
  const route = `${request.method} ${request.url}`;
  if (route === 'GET /') return ['text/html', PLAYGROUND_PAGE];
  const command = route === 'POST /explain' ? 'explain' : route === 'POST /explore' ? 'explore' : undefined;
  if (!command) throw new Refused(404, 'there is no such page');
  checkCaller(request, token);
  return ['application/json', await run(await readJob(command, request), abandoned)];
}

const server = http.createServer(async (request, response) => {
  const send = (status: number, type: string, body: string | Buffer) =>
    response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
  const connection = new AbortController();
  response.on('close', () => connection.abort());
  try {
    send(200, ...(await answer(request, connection.signal)));
  } catch (error) {
    const refusal: Refusal = { error: (error as Error).message };
    request.resume();
    send(error instanceof Refused ? error.status : 500, 'application/json', JSON.stringify(refusal));
  }
});

server.on('error', (error: NodeJS.ErrnoException) => {
  const cause = error.code === 'EADDRINUSE' ? 'it is in use' : error.message;
  console.error(`gyre: cannot listen on port ${port}: ${cause}; choose another with --port`);
  process.exit(USAGE_ERROR);
});

// The token is in the fragment, which a browser sends to nobody.
server.listen(port, '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/#${token}`);
  console.error('gyre: open that address for the playground, and keep it to yourself. Ctrl-C stops it.');
});

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0));
process.on('exit', stopAllRuns);
