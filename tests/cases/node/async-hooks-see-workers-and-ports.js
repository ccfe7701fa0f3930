// A hook can ask a worker or a port whether it keeps the loop alive, a port even while it is being made.
// hosts: node
const { createHook } = require('async_hooks');
const { Worker } = require('worker_threads');

let handle;
const fresh = new Set();
createHook({
  init(_id, type, _trigger, resource) {
    if (type === 'WORKER') handle = resource;
    if (type === 'MESSAGEPORT') fresh.add(resource.hasRef());
  },
}).enable();

const worker = new Worker('', { eval: true });
console.log('new ports', ...fresh);
for (const change of ['unref', 'ref']) {
  worker[change]();
  console.log(change, handle.hasRef());
}
worker.on('exit', (code) => console.log('exit', code));
