'use strict';

// Run in a folder with key.pem and cert.pem, a self-signed certificate for localhost.

const fs = require('node:fs');
const https = require('node:https');
const net = require('node:net');
const tls = require('node:tls');
const { once } = require('node:events');
const { Duplex } = require('node:stream');

const [key, cert] = ['key.pem', 'cert.pem'].map((name) => fs.readFileSync(name));
let requests = 0;
const server = https.createServer({ key, cert }, (request, response) => {
  requests++;
  request.pipe(response);
});

async function attempt(name, action) {
  console.log(name, await action().catch((error) => error.cause?.code ?? error.code));
}

server.listen(0, '127.0.0.1', async () => {
  const { port } = server.address();
  const target = { host: '127.0.0.1', port, servername: 'localhost' };
  async function post(options, body = 'hello') {
    const request = https.request({ ...target, method: 'POST', agent: false, ...options }).end(body);
    const [response] = await once(request, 'response');
    return Buffer.concat(await response.toArray()).length;
  }
  await attempt('untrusted', () => post({}));
  await attempt('wrong name', () => post({ ca: cert, servername: 'example.invalid' }));
  await attempt('wrong address', () => post({ ca: cert, servername: '' }));
  await attempt('untrusted fetch', () => fetch(`https://localhost:${port}`));
  console.log('requests so far', requests);
  await attempt('trusted', () => post({ ca: cert }, Buffer.alloc(8 << 20)));
  await attempt('unchecked', () => post({ rejectUnauthorized: false }));
  await attempt('TLS 1.2', () => post({ ca: cert, maxVersion: 'TLSv1.2' }));
  await attempt('over a socket', () =>
    post({
      agent: undefined,
      createConnection: () => tls.connect({ ...target, ca: cert, socket: net.connect(target) }),
    }),
  );

  await attempt('over any stream', async () => {
    const plain = net.connect(target);
    const socket = tls.connect({ ...target, ca: cert, socket: Duplex.from({ readable: plain, writable: plain }) });
    socket.write('GET / HTTP/1.0\r\n\r\n');
    const [answer] = await once(socket, 'data');
    socket.on('error', () => {}).destroy();
    return `${answer}`.split('\r')[0];
  });
  await attempt('details', async () => {
    const socket = tls.connect({ ...target, ca: cert, ALPNProtocols: ['http/1.1'] });
    await once(socket, 'secureConnect');
    const { subject, subjectaltname, fingerprint256, valid_to, serialNumber } = socket.getPeerCertificate();
    const details = [socket.authorized, socket.alpnProtocol, socket.getProtocol(), socket.getCipher()];
    socket.end();
    return [...details, subject, subjectaltname, fingerprint256, valid_to, serialNumber];
  });
  for (const [name, answer] of Object.entries({ 'plain server': 'HTTP/1.1 400 No\r\n\r\n', 'hang-up': '' })) {
    const plain = net
      .createServer((socket) =>
        socket
          .on('error', () => {})
          .resume()
          .end(answer),
      )
      .listen(0, '127.0.0.1');
    await once(plain, 'listening');
    await attempt(name, () => once(tls.connect(plain.address().port, '127.0.0.1'), 'secureConnect'));
    await attempt(`${name} and a request`, () => post({ port: plain.address().port }));
    plain.close();
  }
  for (const trust of [{ ca: cert }, {}]) {
    const strict = tls.createServer({ key, cert, ca: cert, requestCert: true }).listen(0, '127.0.0.1');
    await once(strict, 'listening');
    tls.connect({ ...target, ...trust, key, cert, port: strict.address().port }).on('error', () => {});
    const [outcome] = await Promise.race([once(strict, 'secureConnection'), once(strict, 'tlsClientError')]);
    console.log('client certificate', outcome.code ?? outcome.end().getPeerCertificate().subject.CN);
    strict.close();
  }
  await attempt('bad key', async () => tls.createSecureContext({ key: 'nonsense' }));
  await attempt('bad certificate', async () => tls.createSecureContext({ cert: 'nonsense' }));

  tls.setDefaultCACertificates([cert]);
  await attempt('fetch', async () =>
    (await fetch(`https://localhost:${port}`, { method: 'POST', body: 'echo' })).text(),
  );
  server.close();
});
