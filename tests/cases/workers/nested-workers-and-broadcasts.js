// hosts: node
// A broadcast reaches every thread. Ending a worker ends the workers that it started.
const { Worker, BroadcastChannel, isMainThread, threadId, workerData } = require('node:worker_threads');

const channel = new BroadcastChannel('news');
if (isMainThread) {
  const worker = new Worker(__filename, { workerData: 1 });
  const answers = [];
  channel.onmessage = async ({ data }) => {
    if (data === 'ready') return channel.postMessage('who?');
    if (answers.push(data) < 3) return;
    console.log(answers.sort());
    channel.close();
    console.log('exit', await worker.terminate());
  };
} else {
  channel.onmessage = ({ data }) => data === 'who?' && channel.postMessage(`thread ${threadId} at depth ${workerData}`);
  if (workerData < 3) new Worker(__filename, { workerData: workerData + 1 });
  else channel.postMessage('ready');
}
