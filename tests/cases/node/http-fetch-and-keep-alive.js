// hosts: node
const http = require('node:http');
const zlib = require('node:zlib');
const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
let connections = 0;
const routes = {
  '/json': (request, response) => response.setHeader('content-type', 'application/json').end('{"a":1}'),
  '/echo': (request, response) => request.pipe(response),
  '/moved': (request, response) => response.writeHead(302, { location: '/json' }).end(),
  '/packed': (request, response) => response.setHeader('content-encoding', 'gzip').end(zlib.gzipSync('unpacked')),
  '/never': () => {},
};
const server = http.createServer((request, response) => routes[request.url](request, response));
server.on('connection', () => connections++).listen(0, 'localhost', async () => {
  const base = `http://localhost:${server.address().port}`;
  const storage = new AsyncLocalStorage();
  for (const name of ['first', 'second']) {
    const request = storage.run(name, () => http.get(`${base}/json`, (response) => {
      console.log(storage.getStore(), request.reusedSocket, connections);
      response.resume();
    }));
    await once(request, 'close');
    await new Promise(setImmediate);
  }
  const moved = await fetch(`${base}/moved`);
  console.log(moved.status, moved.redirected, moved.headers.get('content-type'), await moved.json());
  console.log(await (await fetch(`${base}/packed`)).text());
  const body = ReadableStream.from([Buffer.alloc(3 << 20), Buffer.alloc(5)]);
  console.log((await (await fetch(`${base}/echo`, { method: 'POST', body, duplex: 'half' })).bytes()).length);
  const form = new FormData();
  form.set('file', new Blob(['content']), 'name.txt');
  console.log(await (await new Response(form).formData()).get('file').text());
  await fetch(`${base}/never`, { signal: AbortSignal.timeout(50) }).catch(({ name }) => console.log(name));
  server.closeAllConnections();
  await once(server.close(), 'close');
  await new Promise((resolve) => setTimeout(resolve, 20));
  await fetch(base).catch(({ message, cause }) => console.log(message, cause.code));
});
