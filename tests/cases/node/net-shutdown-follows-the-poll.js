// hosts: node
// A shutdown that a read leads to is reported after every socket of that poll has been served.
const net = require('node:net');
const accepted = [];
const server = net.createServer((socket) => {
  if (accepted.push(socket) < 2) return;
  server.close();
  setImmediate(() => { for (const each of accepted) each.end(); });
}).listen(0, '127.0.0.1', () => {
  for (const name of ['first', 'second']) {
    const client = net.connect(server.address().port, '127.0.0.1').resume();
    for (const event of ['end', 'finish', 'close']) client.on(event, () => console.log(name, event));
  }
});
