// After `close` a worker finishes its task and can still post to its parent, but its broadcasts are dropped.
// hosts: browser
// wait: 1000
const source = `const channel = new BroadcastChannel('news');
  channel.postMessage('before');
  close();
  channel.postMessage('after');
  postMessage('done');`;
const heard = [];
new BroadcastChannel('news').onmessage = ({ data }) => heard.push(data);
new Worker(URL.createObjectURL(new Blob([source]))).onmessage = ({ data }) =>
  setTimeout(() => console.log(data, heard.join()), 200);
