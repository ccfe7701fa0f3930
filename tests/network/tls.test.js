'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const http2 = require('node:http2');
const path = require('node:path');
const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const { it } = require('node:test');
const { gyre, project, runProgram } = require('../support/gyre.js');

const TOUR = path.join(__dirname, 'programs/tls_tour.js');
// The toolchain has it beside Node.
const OPENSSL = path.join(path.dirname(process.execPath), 'openssl');

function folderWithCertificate(t) {
  const cwd = project(t, {});
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem';
  const names = '-subj /O=Test/CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.2,IP:fe80::1';
  execFileSync(OPENSSL, `${request} ${names}`.split(' '), { cwd, stdio: 'ignore' });
  return cwd;
}

it('makes and refuses TLS connections as Node does, in both worlds', async (t) => {
  const cwd = folderWithCertificate(t);
  const node = await runProgram(process.execPath, [TOUR], { cwd });
  assert.ok(node.lines.includes('requests so far 0') && node.lines.includes('fetch echo'), node.stdout + node.stderr);
  for (const options of [[], ['--virtual']]) assert.deepEqual(await gyre([...options, TOUR], { cwd }), node);
});

it('fetches from a Node server that prefers HTTP/2, trusting NODE_EXTRA_CA_CERTS', async (t) => {
  const cwd = folderWithCertificate(t);
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => fs.readFileSync(path.join(cwd, name)));
  const server = http2.createSecureServer({ key, cert, allowHTTP1: true }, (request, response) =>
    response.end(request.httpVersion),
  );
  t.after(() => server.close());
  await once(server.listen(0, 'localhost'), 'listening');
  const code = `fetch('https://localhost:${server.address().port}').then((response) => response.text()).then(console.log)`;
  const { stdout, stderr } = await gyre(['-e', code], { cwd, env: { NODE_EXTRA_CA_CERTS: 'cert.pem' } });
  assert.deepEqual({ stdout, stderr }, { stdout: '1.1\n', stderr: '' });
});

it("has Node's root certificates", async () => {
  const { stdout } = await gyre(['-e', 'console.log(tls.rootCertificates.length)']);
  assert.equal(Number(stdout), require('node:tls').rootCertificates.length);
});
