// A server takes each chunk from a socket for one message, but two that are sent 20 ms apart can be read together.
// Control: messages are split at line ends.
'use strict';
const net = require('net');

const messages = [];
const server = net.createServer((socket) => {
  server.close();
  socket.setEncoding('utf8').on('data', (chunk) => {
    messages.push(...(process.env.CONTROL === '1' ? chunk.split('\n').slice(0, -1) : [chunk]));
  });
  socket.on('end', () => {
    if (messages.length === 2) return;
    console.log('RACE: two messages came as one');
    process.exitCode = 42;
  });
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    client.write('hello\n');
    setTimeout(() => client.end('goodbye\n'), 20);
  });
});
