// hosts: node
const net = require('node:net');
const { once } = require('node:events');
const show = (name, { code, syscall, errno, message }) => console.log(name, code, syscall, errno, message.replace(/\d{4,}/g, 'PORT'));
const failure = async (emitter) => (await once(emitter, 'error'))[0];
async function pair(options) {
  const server = net.createServer(options).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = net.connect({ port: server.address().port, host: '127.0.0.1', ...options });
  const [[accepted]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
  server.close();
  return [client, accepted];
}
(async () => {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  show('taken', await failure(net.createServer().listen(port, '127.0.0.1')));
  await once(server.close(), 'close');
  show('refused', await failure(net.connect(port, '127.0.0.1')));
  show('no path', await failure(net.connect('no-such-socket')));
  show('no folder', await failure(net.createServer().listen('no-such-folder/socket')));

  let [client, accepted] = await pair();
  console.log(client.remotePort === accepted.localPort, client.localPort === accepted.remotePort, accepted.remoteFamily);
  accepted.resetAndDestroy();
  show('reset', await failure(client));

  [client, accepted] = await pair({ allowHalfOpen: true });
  accepted.destroy();
  await once(client.resume(), 'end');
  client.write('first', (error) => console.log('first write', error));
  client.write('second', (error) => console.log('second write', error.code));
  show('gone', await failure(client));

  [client, accepted] = await pair({ allowHalfOpen: true });
  client.end('question');
  await once(accepted.on('data', (data) => console.log(`${data}`)), 'end');
  accepted.end('answer after the half close');
  await once(client.on('data', (data) => console.log(`${data}`)), 'close');
  console.log(client.bytesRead, client.bytesWritten);

  [client, accepted] = await pair();
  accepted.on('error', () => {}).pause();
  console.log('fits', client.write(Buffer.alloc(64 << 20), (error) => console.log('cancelled', error?.code)));
  await once(client.destroy(), 'close');
  console.log('closed');
  accepted.destroy();
})();
