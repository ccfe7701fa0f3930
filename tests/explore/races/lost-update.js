// Two threads each read a counter and then write it.
// Control: one atomic addition.
'use strict';
const { Worker, isMainThread, workerData } = require('worker_threads');

function increment(counter) {
  if (process.env.CONTROL === '1') Atomics.add(counter, 0, 1);
  else Atomics.store(counter, 0, Atomics.load(counter, 0) + 1);
}

if (isMainThread) {
  const counter = new Int32Array(new SharedArrayBuffer(4));
  const ended = [0, 1].map(() => new Promise((resolve) => new Worker(__filename, { workerData: counter }).on('exit', resolve)));
  Promise.all(ended).then(() => {
    if (counter[0] === 2) return;
    console.log('RACE: an increment was lost');
    process.exitCode = 42;
  });
} else {
  increment(workerData);
}
