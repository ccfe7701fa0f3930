// A server refuses a head or trailer with too many fields. A client drops the excess.
// hosts: node
const { once } = require('events');
const http = require('http');
const net = require('net');

const fields = (count) => Array.from({ length: count }, (_, index) => `F${index}: v\r\n`).join('');
const listening = async (server) => (await once(server.listen(0, '127.0.0.1'), 'listening'), server.address().port);

async function send(inHead, inTrailer) {
  const server = http.createServer((request, response) => request.resume().on('end', () => response.end()));
  server.maxHeadersCount = 6;
  const socket = net.connect(await listening(server), '127.0.0.1');
  const head = `POST / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n${fields(inHead - 3)}`;
  socket.write(`${head}\r\n0\r\n${fields(inTrailer)}\r\n`);
  console.log(inHead, inTrailer, `${(await socket.toArray())[0]}`.split('\r\n')[0]);
  server.close();
}

async function receive(count) {
  const server = net.createServer((socket) => socket.resume().end(`HTTP/1.1 200 OK\r\n${fields(count)}\r\n`));
  const request = http.get({ host: '127.0.0.1', port: await listening(server) });
  request.maxHeadersCount = 6;
  const [response] = await once(request, 'response');
  console.log(count, Object.keys(response.headers).length, response.resume().rawHeaders.length / 2);
  server.close();
}

(async () => {
  for (const counts of [[6, 6], [7, 0], [3, 7]]) await send(...counts);
  for (const count of [7, 31, 32, 70]) await receive(count);
})();
