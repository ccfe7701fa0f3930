// A path with a zero byte inside it is refused, and does not name the file before the zero.
// hosts: node
const net = require('net');

const path = `${__filename}\0more`;
const report = (call) => (error) => console.log(call, error.code);
net
  .createServer()
  .listen(path)
  .on('error', report('listen'))
  .on('error', () => net.connect(path).on('error', report('connect')));
