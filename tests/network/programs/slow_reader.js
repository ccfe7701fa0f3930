'use strict';

// An HTTP body goes to a reader that keeps pausing. Prints how far the writer ever got ahead.

const http = require('node:http');
const { Readable } = require('node:stream');
const { setTimeout: sleep } = require('node:timers/promises');

const CHUNK = 1 << 16;
const total = Number(process.argv[2] ?? 96) << 20;
let written = 0;
let read = 0;
let mostAhead = 0;

function* chunks() {
  for (; written < total; written += CHUNK) {
    mostAhead = Math.max(mostAhead, written - read);
    yield Buffer.alloc(CHUNK);
  }
}

const server = http.createServer((_request, response) => Readable.from(chunks()).pipe(response));
server.listen(0, '127.0.0.1', () => {
  http.get({ host: '127.0.0.1', port: server.address().port }, async (response) => {
    await sleep(300);
    let sinceRest = 0;
    for await (const chunk of response) {
      read += chunk.length;
      if (++sinceRest % 16 === 0) await sleep(2);
    }
    console.log(JSON.stringify({ read, mostAhead, peakKibibytes: process.resourceUsage().maxRSS }));
    server.close();
  });
});
