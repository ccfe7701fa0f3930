// Tools that look for leaks ask what keeps the loop alive.
// hosts: node
const fs = require('fs');
const net = require('net');

const server = net.createServer().listen(0, '127.0.0.1', () => {
  const isListed = () => process._getActiveHandles().includes(server);
  console.log('listening', isListed());
  server.unref();
  console.log('unreferenced', isListed());
  const before = process._getActiveRequests().length;
  fs.stat(__filename, () => server.close());
  console.log('new requests', process._getActiveRequests().length - before);
  console.log('output', process.stdout.readable, process.stdout.writable);
});
