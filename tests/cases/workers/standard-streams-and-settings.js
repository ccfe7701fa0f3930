// hosts: node
// A worker has its own streams, arguments and variables, unless it is told to share them.
const threads = require('node:worker_threads');
const { once } = require('node:events');
const { text } = require('node:stream/consumers');

async function main() {
  threads.setEnvironmentData('colour', 'blue');
  process.env.SHARED = 'parent';
  for (const env of [undefined, { SHARED: 'given' }, threads.SHARE_ENV]) {
    const options = { env, argv: [1, 'two'], name: 'helper', stdin: true, stdout: true, stderr: true };
    const worker = new threads.Worker(__filename, options);
    worker.stdin.end('shout');
    const [output, errors] = await Promise.all([text(worker.stdout), text(worker.stderr), once(worker, 'exit')]);
    console.log(JSON.stringify([output, errors]), process.env.SHARED);
  }
  new threads.Worker('console.log(1); console.log(2); process.exit(); console.log(3)', { eval: true });
}

async function work() {
  console.log(threads.threadName, process.argv.slice(2), process.env.SHARED, threads.getEnvironmentData('colour'));
  process.env.SHARED = 'worker';
  try {
    process.chdir('/');
  } catch (error) {
    console.error(error.code);
  }
  process.stdout.write((await text(process.stdin)).toUpperCase());
}

threads.isMainThread ? main() : work();
