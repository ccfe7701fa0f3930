// A server is closed while its message waits behind a large one. The next socket takes its number, and is not sent.
// hosts: node
const { fork } = require('child_process');
const net = require('net');

if (process.send) {
  process.on('message', (_, handle) => handle && console.log('the child got a handle'));
} else {
  const child = fork(__filename);
  const sent = net.createServer().listen(0, () => {
    child.send('x'.repeat(4e6));
    child.send('server', sent, () => {
      console.log('the write has ended');
      other.close();
      setTimeout(() => child.kill(), 200);
    });
    sent.close();
    const other = net.createServer().listen(0);
  });
}
