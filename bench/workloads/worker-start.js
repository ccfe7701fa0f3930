// group: workers
// 50 workers, one after another, each until its first message.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  let started = 0;
  const start = () => new Worker(__filename).once('message', () => (++started < 50 ? start() : console.log(started)));
  start();
} else parentPort.postMessage('ready');
