// hosts: node
// Threads share the machine's sockets, and a worker's are closed when it ends.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const { once } = require('node:events');
const net = require('node:net');

async function main() {
  const worker = new Worker(__filename);
  const [port] = await once(worker, 'message');
  const socket = net.connect(port, '127.0.0.1').setEncoding('utf8');
  socket.write('ping');
  console.log(await once(socket, 'data'));
  await Promise.all([worker.terminate(), once(socket, 'close')]);
  const [error] = await once(net.connect(port, '127.0.0.1'), 'error');
  console.log(error.code);
}

if (isMainThread) main();
else {
  const server = net.createServer((socket) => socket.on('data', (data) => socket.write(`${data} pong`)));
  server.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));
}
