// hosts: node
const http = require('node:http');
const net = require('node:net');
const { once } = require('node:events');
const server = http.createServer((request, response) => {
  const say = (text) => (value) => console.log(request.url, text, value === undefined ? '' : `${value}`);
  say('request')(request.rawHeaders);
  process.nextTick(() => say('tick')(request.complete));
  Promise.resolve().then(say('then'));
  request.on('data', say('data')).on('error', say('error')).on('end', () => {
    say('end')(JSON.stringify(request.trailers));
    response.sendDate = false;
    response.end('ok');
  });
}).on('upgrade', (request, socket, head) => socket.end(`upgraded with ${head}`));
async function send(text) {
  const socket = net.connect(server.address().port, '127.0.0.1', () => socket.end(text, 'latin1'));
  console.log(JSON.stringify((await socket.toArray()).join('')));
}
async function answer(text) {
  const peer = net.createServer((socket) => socket.once('data', () => socket.end(text))).listen(0, '127.0.0.1');
  await once(peer, 'listening');
  try {
    const [response] = await once(http.get({ host: '127.0.0.1', port: peer.address().port }), 'response');
    console.log(response.statusCode, response.statusMessage, `${await response.toArray()}`);
  } catch ({ code, message, bytesParsed }) {
    console.log(code, message, bytesParsed);
  }
  peer.close();
}
server.listen(0, '127.0.0.1', async () => {
  await send('POST /sized HTTP/1.1\r\nHost: a\r\nEmpty:\r\nPadded:  \xe9 \t\r\nContent-Length: 2\r\n\r\nhi');
  await send('POST /chunked HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n1;x=y\r\nb\r\n0\r\nSum: 2\r\n\r\n');
  await send('GET /first HTTP/1.1\r\nHost: a\r\n\r\nGET /second HTTP/1.1\r\nHost: a\r\n\r\n');
  await send('GET / HTTP/1.1\r\nHost: a\r\nConnection: upgrade\r\nUpgrade: other\r\n\r\nearly bytes');
  await send('nonsense\r\n\r\n');
  await send('GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n');
  await send(`GET / HTTP/1.1\r\nHost: a\r\nLong: ${'x'.repeat(17000)}\r\n\r\n`);
  server.close();
  await answer('HTTP/1.0 200 Fine by me\r\n\r\nuntil the end');
  await answer('HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 204 \r\nConnection: close\r\n\r\n');
  await answer('HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort');
  await answer('HTTP/1.1 2x0 OK\r\n\r\n');
  await answer('');
  console.log(http.METHODS.length);
});
