'use strict';

// Requests that leave the site, to a server of the test's own on the loopback interface.

const assert = require('node:assert/strict');
const { once } = require('node:events');
const http = require('node:http');
const { text } = require('node:stream/consumers');
const { it } = require('node:test');
const zlib = require('node:zlib');
const { runModule } = require('./support.js');

async function serve(t, handler) {
  const server = http.createServer(handler).listen(0, '127.0.0.1');
  t.after(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

async function echo(request, response) {
  const { method, headers, url } = request;
  const body = await text(request);
  if (url === '/moved' || url === '/loop') {
    response.writeHead(302, { location: url === '/loop' ? url : '/target' }).end();
  } else {
    response.writeHead(201, { 'content-encoding': 'gzip', 'x-reply': 'yes' });
    response.end(zlib.gzipSync([method, url, headers['content-type'], headers['x-mine'], body].join('|')));
  }
}

it('sends methods, headers and bodies, and follows redirects', async (t) => {
  const origin = await serve(t, echo);
  const { lines, stderr } = await runModule(
    t,
    `const put = await fetch('${origin}/a?b#c', { method: 'put', headers: { 'X-Mine': '1' }, body: 'é' });
    console.log(put.status, put.statusText, put.headers.get('x-reply'), await put.text());
    const moved = await fetch('${origin}/moved', { method: 'POST', body: new Uint8Array(3) });
    console.log(moved.redirected, moved.url.endsWith('/target'), await moved.text());
    console.log((await fetch('${origin}/moved', { redirect: 'manual' })).type);
    await fetch('${origin}/loop').catch((error) => console.log(error.message));
    const request = new XMLHttpRequest();
    request.open('POST', '${origin}/sync', false);
    request.send(new URLSearchParams({ a: 1 }));
    console.log(request.responseText);`,
  );
  assert.deepEqual(lines, [
    '201 Created yes PUT|/a?b|text/plain;charset=UTF-8|1|é',
    'true true GET|/target|||',
    'opaqueredirect',
    'Failed to fetch',
    'POST|/sync|application/x-www-form-urlencoded;charset=UTF-8||a=1',
  ]);
  assert.equal(stderr, `gyre: cannot load ${origin}/loop: too many redirects\n`);
});

it('keeps the bytes of headers, and sends only its own user agent', async (t) => {
  const asBytes = (value) => Buffer.from(value).toString('latin1');
  const origin = await serve(t, ({ url, headers, headersDistinct }, response) => {
    if (url === '/moved') response.writeHead(303, { location: asBytes('/à') }).end();
    else
      response
        .setHeader('x-word', asBytes('voilà'))
        .end(Buffer.from(`${url} ${headers['content-id']} ${headersDistinct['user-agent'].length}`));
  });
  const { lines } = await runModule(
    t,
    `const headers = { 'User-Agent': 'mine', 'Content-Id': 'kept' };
    const response = await fetch('${origin}/moved', { method: 'POST', headers });
    console.log(await response.text(), decodeURIComponent(escape(response.headers.get('x-word'))));`,
  );
  assert.deepEqual(lines, ['/%C3%A0 kept 1 voilà']);
});

it('streams a body as it comes, and closes the connection on abort', async (t) => {
  let stream;
  let closed;
  const origin = await serve(t, async (request, response) => {
    if (request.url === '/stream') {
      stream = response;
      closed = once(response, 'close');
      stream.write('first');
      return;
    }
    if (request.url === '/more') stream.write('second');
    else await closed;
    response.end('closed');
  });
  const { lines, exit } = await runModule(
    t,
    `const controller = new AbortController();
    const reader = (await fetch('${origin}/stream', { signal: controller.signal })).body.getReader();
    const read = async () => console.log(new TextDecoder().decode((await reader.read()).value));
    await read();
    await fetch('${origin}/more');
    await read();
    controller.abort();
    await read().catch((error) => console.log(error.name));
    console.log(await (await fetch('${origin}/wait')).text());`,
  );
  assert.deepEqual({ lines, exit }, { lines: ['first', 'second', 'AbortError', 'closed'], exit: 0 });
});

it('times out, and reports a connection that breaks', async (t) => {
  const origin = await serve(t, (request) => request.url === '/break' && request.socket.destroy());
  const { lines, stderr } = await runModule(
    t,
    `for (const [path, timeout] of [['/hang', 30], ['/break', 0]]) {
      const request = Object.assign(new XMLHttpRequest(), { timeout });
      request.ontimeout = request.onerror = ({ type }) => console.log(type, request.status);
      request.open('GET', '${origin}' + path);
      request.send();
      await new Promise((done) => request.addEventListener('loadend', done));
    }`,
  );
  assert.deepEqual(lines, ['timeout 0', 'error 0']);
  assert.match(stderr, /^gyre: cannot load .*\/break: /);
});

it('loads modules from another server, and many responses at once', async (t) => {
  const origin = await serve(t, ({ url }, response) => {
    response.setHeader('content-type', 'text/javascript');
    response.end(url === '/lib/a.js' ? "export { default } from './b.js';" : `export default '${url}';`);
  });
  const { lines } = await runModule(
    t,
    `import name from '${origin}/lib/a.js';
    const all = Array.from({ length: 200 }, (_, index) => fetch('${origin}/' + index).then((it) => it.text()));
    console.log(name, (await Promise.all(all)).every((body, index) => body.includes("'/" + index + "'")));`,
  );
  assert.deepEqual(lines, ['/lib/b.js true']);
});

it('reaches no server with --virtual, and says so', async (t) => {
  let requests = 0;
  const origin = await serve(t, (_request, response) => response.end(`${++requests}`));
  const code = `await fetch('${origin}/').catch((error) => console.log(error.name));`;
  const { lines, stderr } = await runModule(t, code, ['--virtual']);
  assert.deepEqual({ lines, requests }, { lines: ['TypeError'], requests: 0 });
  assert.match(stderr, /--virtual/);
});

it('reads data: and blob: URLs, and a file of many chunks', async (t) => {
  const code = `const url = URL.createObjectURL(new Blob(['blob']));
    for (const each of [url, 'data:;base64,ZGF0YQ==', 'folder/']) console.log(await (await fetch(each)).text());
    console.log((await (await fetch('large.txt')).text()) === 'é.'.repeat(1e6));`;
  const files = { 'folder/index.html': 'index', 'large.txt': 'é.'.repeat(1e6) };
  assert.deepEqual((await runModule(t, code, [], files)).lines, ['blob', 'data', 'index', 'true']);
});

it('settles a fetch as Chromium does when the server breaks the rules', async (t) => {
  const replies = {
    '/cut-head': 'HTTP/1.1 200 OK\r\nX-A: b\r\n',
    '/switch': 'HTTP/1.1 101 Switching\r\nUpgrade: x\r\n\r\nbytes',
    '/only-interim': 'HTTP/1.1 100 Continue\r\n\r\n',
    '/interim': 'HTTP/1.1 103 Early\r\nX-A: early\r\n\r\nHTTP/1.1 200 OK\r\n\r\nbody',
    '/nowhere': 'HTTP/1.1 302 Found\r\nLocation:\r\n\r\nbody',
    '/spaced': 'HTTP/1.1 200 OK\r\nX-A : b\r\n\r\n',
    '/folded': 'HTTP/1.1 200 OK\r\nX-A: b\r\n  c\r\n\r\n',
    '/cut-body': 'HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nbody',
  };
  const origin = await serve(t, ({ url, socket }) => socket.end(replies[url]));
  const { lines } = await runModule(
    t,
    `const describe = async (response) => [response.status, response.headers.get('x-a'), await response.text()].join();
    for (const path of ${JSON.stringify(Object.keys(replies))}) {
      console.log(await fetch('${origin}' + path).then(describe).catch((error) => error.name));
    }`,
  );
  assert.deepEqual(lines, [
    '200,b,',
    'TypeError',
    'TypeError',
    '200,,body',
    '302,,body',
    '200,b,',
    '200,b c,',
    'TypeError',
  ]);
});

it('terminates a worker that is blocked in a synchronous request', async (t) => {
  const waiting = Promise.withResolvers();
  const origin = await serve(t, async ({ url }, response) => {
    if (url === '/never') waiting.resolve();
    else response.end(await waiting.promise);
  });
  const code = `const request = new XMLHttpRequest(); request.open('GET', '${origin}/never', false); request.send();`;
  const page = `const worker = new Worker('worker.js'); await fetch('${origin}/once-blocked'); worker.terminate();`;
  assert.equal((await runModule(t, page, [], { 'worker.js': code })).exit, 0);
});
