// hosts: node
// A module is a worker too, and top-level await works there.
import { once } from 'node:events';
import { Worker, isMainThread, parentPort } from 'node:worker_threads';

if (isMainThread) {
  const worker = new Worker(new URL(import.meta.url));
  process.on('worker', () => console.log('announced'));
  worker.on('online', () => console.log('online'));
  worker.on('exit', () => console.log('never'));
  console.log(await once(worker, 'message'));
  const [code] = await once(new Worker(new URL('data:text/javascript,await new Promise(() => {})')), 'exit');
  console.log('unsettled', code);
  worker.unref();
  process.on('exit', () => console.log('parent ends'));
} else {
  await new Promise((resolve) => setTimeout(resolve, 30));
  parentPort.postMessage('awake');
  setInterval(() => {}, 1000);
}
