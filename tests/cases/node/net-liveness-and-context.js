// hosts: node
// Which callbacks see which store; a user's read buffer; an idle timeout; and what keeps the loop alive.
const net = require('node:net');
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
const server = storage.run('server', () => net.createServer((socket) => {
  console.log('connection', storage.getStore());
  socket.once('data', () => console.log('accepted data', storage.getStore()));
  socket.unref().setTimeout(100, () => { console.log('idle'); socket.write('0123456789'); });
}).listen(0, '127.0.0.1', () => storage.run('client', () => {
  const onread = { buffer: Buffer.alloc(4), callback(size, buffer) {
    console.log(buffer.toString('latin1', 0, size), storage.getStore());
    if (size === 4) return;
    console.log(process.getActiveResourcesInfo().filter((name) => name.startsWith('TCP')));
    server.unref();
    client.unref();
  } };
  const client = net.connect({ port: server.address().port, host: '127.0.0.1', onread }, () => console.log('connect', storage.getStore()));
  client.write('hello');
})));
const list = new net.BlockList();
list.addSubnet('10.1.2.3', 8);
list.addRange('::1', '::9', 'ipv6');
list.addAddress('192.0.2.1');
console.log(list.rules, ['10.9.9.9', '11.0.0.0', '192.0.2.1'].map((address) => list.check(address)), list.check('::ffff:10.0.0.1', 'ipv6'));
console.log(net.SocketAddress.parse('[0:0::1]:80'));
process.on('exit', () => console.log('exit'));
