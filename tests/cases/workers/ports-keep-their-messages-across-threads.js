// hosts: node
// A port takes its waiting messages to another thread and back, ports inside them too.
const { Worker, MessageChannel, isMainThread, parentPort, receiveMessageOnPort } = require('node:worker_threads');

if (isMainThread) {
  const outer = new MessageChannel();
  const inner = new MessageChannel();
  inner.port1.postMessage('inside');
  outer.port1.postMessage('first');
  outer.port1.postMessage({ port: inner.port2 }, [inner.port2]);
  outer.port1.postMessage('third');
  const worker = new Worker(__filename);
  worker.postMessage(outer.port2, [outer.port2]);
  outer.port1.postMessage('fourth');
  worker.once('message', ({ seen, port }) => {
    console.log(seen);
    outer.port1.postMessage('fifth');
    port.on('message', (text) => {
      console.log('back home', text);
      if (text === 'fifth') outer.port1.close();
    });
    port.on('close', () => console.log('closed'));
  });
} else {
  parentPort.once('message', (port) => {
    const first = receiveMessageOnPort(port).message;
    const { port: inside } = receiveMessageOnPort(port).message;
    parentPort.postMessage({ seen: [first, receiveMessageOnPort(inside), receiveMessageOnPort(inside)], port }, [port]);
  });
}
