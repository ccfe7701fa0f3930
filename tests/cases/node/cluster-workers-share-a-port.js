// The primary hands connections to its workers in turn, and `disconnect` ends them.
// hosts: node
const cluster = require('cluster');
const { once } = require('events');
const net = require('net');

async function lead() {
  let port;
  for (const name of ['first', 'second']) [{ port }] = await once(cluster.fork({ WORKER_NAME: name }), 'listening');
  const served = new Set();
  while (served.size < 2) served.add(`${await net.connect(port, '127.0.0.1').toArray()}`);
  console.log([...served].sort().join(' and '));
  for (const worker of Object.values(cluster.workers)) {
    const [code] = await once(worker.disconnect(), 'exit');
    console.log(worker.id, code, worker.exitedAfterDisconnect);
  }
}

if (cluster.isPrimary) lead();
else net.createServer((socket) => socket.end(process.env.WORKER_NAME)).listen(0, '127.0.0.1');
