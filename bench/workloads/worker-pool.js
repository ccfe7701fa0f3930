// group: workers
// Two workers share 400 jobs of computation. On two cores this takes half the time that the jobs add up to.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  let [sent, received, sum] = [0, 0, 0];
  const workers = [new Worker(__filename), new Worker(__filename)];
  for (const worker of workers) {
    worker.postMessage(sent++);
    worker.on('message', (result) => {
      sum += result;
      if (sent < 400) worker.postMessage(sent++);
      else worker.terminate();
      if (++received === 400) console.log(sum);
    });
  }
} else {
  parentPort.on('message', (job) => {
    let hash = job;
    for (let step = 0; step < 2_000_000; step++) hash = (Math.imul(hash, 31) + step) | 0;
    parentPort.postMessage(hash);
  });
}
