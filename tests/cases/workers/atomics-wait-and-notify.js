// hosts: node
// Threads that share memory wake each other, and a wait that nobody answers times out.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

const [STARTED, GO, DONE, SUM] = [0, 1, 2, 3];

if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(16));
  console.log(Atomics.wait(cells, GO, 1), Atomics.wait(cells, GO, 0, 5), Atomics.notify(cells, GO));
  const results = [1, 2].map(
    () => new Promise((resolve) => new Worker(__filename, { workerData: cells }).once('message', resolve)),
  );
  while (Atomics.load(cells, STARTED) < 2);
  const finished = Atomics.waitAsync(cells, DONE, 0);
  console.log('async', finished.async);
  Atomics.store(cells, GO, 1);
  Atomics.notify(cells, GO);
  Promise.all([finished.value, ...results]).then((values) => console.log(values, cells[SUM]));
} else {
  Atomics.add(workerData, STARTED, 1);
  const outcome = Atomics.wait(workerData, GO, 0);
  for (let i = 0; i < 1000; i++) Atomics.add(workerData, SUM, 1);
  if (Atomics.add(workerData, DONE, 1) === 1) Atomics.notify(workerData, DONE);
  parentPort.postMessage(outcome !== 'timed-out');
}
