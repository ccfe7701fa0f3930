// hosts: node
// Each way of ending has its own events and exit code, and the parent goes on.
const { Worker } = require('node:worker_threads');

const sources = {
  throws: 'throw new RangeError("bad")',
  throwsPlain: 'throw { code: 7 }',
  rejects: 'Promise.reject(new TypeError("late"))',
  timerThrows: 'process.on("exit", (code) => (process.exitCode = code + 4)); setTimeout(() => missing())',
  handled: 'process.on("uncaughtException", () => (process.exitCode = 9)); throw 1',
  exits: 'try { process.exit(3) } finally { require("worker_threads").parentPort.postMessage("finally") }',
  exitsInJob: `const { parentPort } = require("worker_threads");
    queueMicrotask(() => process.exit(4)); queueMicrotask(() => parentPort.postMessage("next job"))`,
  syntax: 'let let',
  deep: '(function down(left) { return left && down(left - 1) + 1; })(25000)',
  overflows: '(function again() { again(); })()',
};

async function report(name, worker) {
  worker.on('message', (text) => console.log(name, 'message', text));
  worker.on('error', (error) => console.log(name, 'error', error.name, error.code));
  console.log(name, 'exit', await new Promise((resolve) => worker.on('exit', resolve)), worker.threadId);
}

(async () => {
  for (const [name, source] of Object.entries(sources)) await report(name, new Worker(source, { eval: true }));
  await report('missing', new Worker('./no such file.js'));
  const resourceLimits = { maxOldGenerationSizeMb: 24 };
  await report('heap', new Worker('for (const all = []; ; ) all.push([{}])', { eval: true, resourceLimits }));
})();
