// A worker thread
// The same file runs twice, on two threads with a loop each. Messages pass
// between them as tasks, and all of them arrive before the exit event.
//
// 工作线程
// 同一个文件在两个线程上各运行一次，每个线程都有自己的事件循环。
// 消息以任务的形式在两者之间传递，并且都会在 exit 事件之前送达。
//
// gyre explain examples/worker-thread.js

const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', function answer(value) {
    console.log('the worker answers', value);
  });
  worker.on('exit', function ended() {
    console.log('the worker has ended');
  });
  worker.postMessage(21);
  console.log('the question is sent');
} else {
  parentPort.once('message', function double(value) {
    parentPort.postMessage(value * 2);
  });
}
