// hosts: browser
// wait: 2000
// close() lets the task and its microtasks finish. After terminate() no message is delivered.
const start = (source) => new Worker(`data:text/javascript,${encodeURIComponent(source)}`);

const closing = start(`onmessage = ({ data }) => {
  setTimeout(() => postMessage('timer'));
  close();
  queueMicrotask(() => postMessage('microtask'));
  postMessage('after close ' + data);
}`);
closing.postMessage(1);
closing.postMessage(2);
closing.onmessage = ({ data }) => {
  console.log(data);
  if (data === 'microtask') setTimeout(terminateAnother, 50);
};

function terminateAnother() {
  const chatty = start('postMessage(1); postMessage(2); setInterval(() => postMessage(3), 1)');
  chatty.onmessage = ({ data }) => {
    chatty.terminate();
    const bytes = new ArrayBuffer(8);
    chatty.postMessage(bytes, [bytes]);
    console.log('got', data);
  };
}
