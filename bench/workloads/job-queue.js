// group: applications
// 16 workers take jobs from a queue, yield through timers/promises, and report through an emitter.
const { EventEmitter } = require('node:events');
const { setImmediate: yieldTurn } = require('node:timers/promises');
const progress = new EventEmitter();
let taken = 0;
let sum = 0;
progress.on('done', (job, worker) => {
  if (worker >= 0) sum += job;
});
async function work(worker) {
  while (taken < 500_000) {
    const job = await yieldTurn(taken++);
    process.nextTick((...result) => progress.emit('done', ...result), job, worker);
  }
}
Promise.all(Array.from({ length: 16 }, (_, worker) => work(worker))).then(() => setImmediate(() => console.log(sum)));
