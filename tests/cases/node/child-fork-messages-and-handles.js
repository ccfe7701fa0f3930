// hosts: node
const { fork } = require('node:child_process');
const { once } = require('node:events');
const net = require('node:net');
if (process.send) {
  process.on('message', (message, socket) => socket ? socket.end('from the child') : process.send(message));
  process.on('disconnect', () => { process.exitCode = 4; });
} else (async () => {
  for (const serialization of ['json', 'advanced']) {
    const child = fork(__filename, { serialization });
    child.send({ when: new Date(0), bytes: Buffer.from('ab'), map: new Map([[1, 2]]) });
    console.log((await once(child, 'message'))[0]);
    child.send('x'.repeat(1 << 20));
    console.log((await once(child, 'message'))[0].length);
    const server = net.createServer((socket) => child.send('take this', socket)).listen(0, '127.0.0.1');
    await once(server, 'listening');
    console.log(`${await net.connect(server.address().port, '127.0.0.1').toArray()}`);
    server.unref();
    child.disconnect();
    console.log(await once(child, 'exit'));
  }
})();
