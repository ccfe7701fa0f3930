// hosts: node
// The turn in which each event of a loopback exchange arrives, counted by a chain of immediates.
const net = require('node:net');
let turn = 0, counter;
const count = () => { turn++; counter = setImmediate(count); };
const say = (text) => (value) => console.log(turn, text, value === undefined ? '' : String(value));
function watch(name, socket) {
  for (const event of ['connect', 'data', 'end', 'finish', 'close']) socket.on(event, say(`${name} ${event}`));
  return socket;
}
function exchange(address, leave) {
  return new Promise((resolve) => {
    const server = net.createServer((socket) => {
      say('connection')();
      watch('server', socket).on('data', () => leave(socket)).on('close', () => server.close());
    }).listen(address, () => {
      turn = 0;
      count();
      const target = address.path ? address : { host: '127.0.0.1', port: server.address().port };
      const client = watch('client', net.connect(target, () => client.write('ping', say('written'))));
      let open = 2;
      for (const end of [client, server]) end.on('close', () => --open || setTimeout(resolve, 5, clearImmediate(counter)));
    });
  });
}
(async () => {
  for (const address of [{ host: '127.0.0.1', port: 0 }, { path: `\0gyre-turns-${process.pid}` }]) {
    await new Promise((resolve) => setTimeout(resolve, 1));
    await exchange(address, (socket) => socket.end('pong'));
    await exchange(address, (socket) => { socket.write('pong'); socket.destroy(); });
  }
})();
