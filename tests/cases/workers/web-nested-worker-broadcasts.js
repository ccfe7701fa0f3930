// hosts: browser
// wait: 2000
// A broadcast crosses threads, and the page lives on while only a worker's worker is waiting.
const channel = new BroadcastChannel('news');
channel.onmessage = ({ data }) => {
  console.log(data);
  if (data === 'inner is ready') channel.postMessage('hello');
};
const inner = URL.createObjectURL(
  new Blob([
    `const channel = new BroadcastChannel('news');
    channel.onmessage = ({ data }) => setTimeout(() => channel.postMessage('inner heard ' + data), 100);
    channel.postMessage('inner is ready');`,
  ]),
);
const outer = URL.createObjectURL(new Blob([`self.child = new Worker('${inner}')`]));
self.worker = new Worker(outer);
URL.revokeObjectURL(outer);
