// hosts: node
const http = require('node:http');
const net = require('node:net');
const options = { headersTimeout: 100, requestTimeout: 200, connectionsCheckingInterval: 20, keepAliveTimeout: 50, keepAliveTimeoutBuffer: 0 };
const server = http.createServer(options, (request, response) => request.resume().on('end', () => response.end()));
server.listen(0, '127.0.0.1', async () => {
  for (const text of ['GET / HTTP/1.1\r\nHo', 'POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\n1', 'GET / HTTP/1.1\r\nHost: a\r\n\r\n']) {
    const socket = net.connect(server.address().port, '127.0.0.1', () => socket.write(text));
    console.log((await socket.toArray()).join('').split('\r\n')[0]);
  }
  const silent = net.connect(server.address().port, '127.0.0.1').on('close', () => console.log('the silent one is closed'));
  server.once('connection', () => server.close(() => console.log('server closed')));
});
