// A request handler that makes the server let go of the connection gets none of the requests that came with it.
// hosts: node
const http = require('http');
const net = require('net');

const server = http.createServer(({ url, socket }) => {
  console.log('request', url);
  socket.emit('close');
  setImmediate(() => {
    socket.destroy();
    server.close();
  });
});
server.listen(0, '127.0.0.1', () => {
  const requests = ['/a', '/b', '/c'].map((path) => `GET ${path} HTTP/1.1\r\nHost: a\r\n\r\n`);
  net.connect(server.address().port, '127.0.0.1').resume().write(requests.join(''));
});
