// hosts: node
// Once a worker has posted, the parent's next poll delivers. A batch also takes in what comes while it runs.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

const cells = workerData ?? new Int32Array(new SharedArrayBuffer(12));
const signal = (index) => {
  Atomics.store(cells, index, 1);
  Atomics.notify(cells, index);
};

if (isMainThread) {
  new Worker(__filename, { workerData: cells }).on('message', (text) => {
    console.log(text);
    process.nextTick(() => console.log('tick after', text));
    if (text !== 'first') return;
    signal(1);
    Atomics.wait(cells, 2, 0);
  });
  Atomics.wait(cells, 0, 0);
  setImmediate(() => console.log('immediate'));
} else {
  parentPort.postMessage('first');
  signal(0);
  Atomics.wait(cells, 1, 0);
  parentPort.postMessage('second');
  signal(2);
}
