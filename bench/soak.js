'use strict';

// gyre bench/soak.js [SECONDS]: an HTTP server under load, with timers and workers that come and go.
// It prints its memory and descriptors ten times, and fails if they are not level.

const fs = require('node:fs');
const http = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

const CLIENTS = 16;
const JOBS_PER_WORKER = 500;
const SAMPLES = 10;

function createPool() {
  const waiting = new Map();
  let jobs = 0;
  let worker;
  return (text) =>
    new Promise((resolve) => {
      if (jobs % JOBS_PER_WORKER === 0) {
        worker?.postMessage({ isLast: true });
        worker = new Worker(__filename).on('message', ({ id, result }) => {
          waiting.get(id)(result);
          waiting.delete(id);
        });
      }
      waiting.set(++jobs, resolve);
      worker.postMessage({ id: jobs, text });
    });
}

async function serve(seconds) {
  const inWorker = createPool();
  let requests = 0;
  const server = http.createServer(async (request, response) => {
    const deadline = setTimeout(() => response.destroy(), 30_000);
    await sleep(requests++ % 4);
    response.end(await inWorker(`${request.url} ${(await fs.promises.stat(__filename)).size}`));
    clearTimeout(deadline);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  new Worker(__filename, { workerData: server.address().port });

  const samples = [];
  while (samples.length < SAMPLES) {
    await sleep((seconds * 1000) / SAMPLES);
    const sample = { mebibytes: process.memoryUsage.rss() >>> 20, descriptors: fs.readdirSync('/proc/self/fd').length };
    samples.push(sample);
    console.log(`${requests} requests, ${sample.mebibytes} MiB, ${sample.descriptors} descriptors`);
  }
  const peak = (name, from, to) => Math.max(...samples.slice(from, to).map((sample) => sample[name]));
  const isLevel = (name) => peak(name, SAMPLES - 3) <= 1.2 * peak(name, 0, SAMPLES / 2);
  process.exit(isLevel('mebibytes') && isLevel('descriptors') ? 0 : 1);
}

// Half of the clients keep their connection.
async function load(port, index) {
  const agent = new http.Agent({ keepAlive: index % 2 === 0 });
  for (let count = 0; ; count++) {
    await new Promise((resolve) =>
      http.get({ host: '127.0.0.1', port, path: `/${count}`, agent }, (response) =>
        response.resume().on('end', resolve),
      ),
    );
    await sleep(10);
  }
}

if (isMainThread) serve(Number(process.argv[2] ?? 300));
else if (workerData) for (let index = 0; index < CLIENTS; index++) load(workerData, index);
else {
  parentPort.on('message', ({ id, text, isLast }) =>
    isLast ? parentPort.close() : parentPort.postMessage({ id, result: text.repeat(50) }),
  );
}
