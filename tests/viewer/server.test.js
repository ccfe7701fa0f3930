'use strict';

// The playground's server, over plain HTTP.

const assert = require('node:assert/strict');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { text } = require('node:stream/consumers');
const { after, before, describe, it } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { gyre, project } = require('../support/gyre.js');
const { startPlayground } = require('./support.js');

const script = (code, rest) => ({ files: [{ name: 'main.js', text: code }], host: 'node', live: false, ...rest });

async function post(server, body, { headers, route = '/explain', method = 'POST', signal } = {}) {
  const all = { origin: server.origin, 'x-gyre-token': server.token, ...headers };
  const given = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  const request = http.request(server.origin + route, { method, headers: given, signal, agent: false });
  request.end(typeof body === 'string' ? body : JSON.stringify(body));
  const [response] = await once(request, 'response');
  request.on('error', () => {});
  return { status: response.statusCode, headers: response.headers, ...JSON.parse(await text(response)) };
}

async function until(holds) {
  while (!holds()) await sleep(20);
}

function isAlive(pid) {
  try {
    return !fs.readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

/** Starts a live run that never ends, and gives its pid. */
async function startEndlessRun(t, server, signal) {
  const file = path.join(project(t, {}), 'pid');
  const code = `require('fs').writeFileSync(${JSON.stringify(file)}, process.pid + '.'); setInterval(() => {}, 1000);`;
  post(server, script(code, { live: true }), { signal }).catch(() => {});
  await until(() => fs.existsSync(file) && fs.readFileSync(file, 'utf8').endsWith('.'));
  return Number.parseInt(fs.readFileSync(file, 'utf8'), 10);
}

describe('gyre serve', { timeout: 120_000 }, () => {
  let server;
  before(async () => {
    server = await startPlayground({ SECRET_OF_THE_USER: 'kept' });
  });
  after(() => server.stop());

  it('runs a program on the host that is asked for', async () => {
    const code = 'setTimeout(console.log, 3_600_000, 1);';
    const trace = await post(server, script(code, { host: 'node10' }));
    assert.deepEqual([trace.status, trace.host, trace.clock, trace.stdout], [200, 'node10', 'virtual', ['1']]);
  });

  it('passes files and options on as they are', async () => {
    const files = [
      { name: '我的 page.html', text: '<input><script src="a.js"></script>' },
      {
        name: 'a.js',
        text: 'onchange = oninput = (event) => { window.last = event.target.value; }; onclick = () => console.log(window.last);',
      },
    ];
    const { stdout } = await post(server, {
      files,
      host: 'browser',
      options: `--type input '$(x); --y' --click input`,
    });
    assert.equal(stdout.at(-1), '$(x); --y');
  });

  it("keeps the token and the user's environment from a run", async () => {
    const { stdout } = await post(server, script('console.log(JSON.stringify([process.env, process.argv]))'));
    assert.match(stdout[0], /"PATH"/);
    assert.ok(!stdout[0].includes('SECRET_OF_THE_USER') && !stdout[0].includes(server.token));
  });

  it('listens on loopback alone, and serves a page that has no token and cannot be framed', async () => {
    const port = Number(server.port).toString(16).toUpperCase().padStart(4, '0');
    assert.match(fs.readFileSync('/proc/net/tcp', 'utf8'), new RegExp(` 0100007F:${port} 0+:0+ 0A `));
    const response = await fetch(server.origin);
    assert.equal(response.headers.get('content-security-policy'), "frame-ancestors 'none'");
    assert.ok(!(await response.text()).includes(server.token));
  });

  it('starts nothing for a wrong token, Origin or Host', async (t) => {
    const mark = path.join(project(t, {}), 'ran');
    const body = script(`require('fs').writeFileSync(${JSON.stringify(mark)}, '')`, { live: true });
    const renamed = `rebound.test:${server.port}`;
    for (const [status, headers] of [
      [401, { 'x-gyre-token': undefined }],
      [401, { 'x-gyre-token': '' }],
      [401, { 'x-gyre-token': 'x'.repeat(server.token.length) }],
      [403, { origin: undefined }],
      [403, { origin: 'null' }],
      [403, { origin: 'http://127.0.0.1' }],
      [403, { origin: `${server.origin}.test` }],
      [403, { host: renamed }],
      [403, { host: renamed, origin: `http://${renamed}` }],
    ]) {
      const answer = await post(server, body, { headers });
      assert.equal(answer.status, status, JSON.stringify(headers));
      assert.equal(answer.headers['access-control-allow-origin'], undefined);
    }
    assert.equal((await post(server, '', { method: 'GET', route: '/', headers: { host: renamed } })).status, 403);
    assert.ok(!fs.existsSync(mark));
    await post(server, body);
    assert.ok(fs.existsSync(mark));
  });

  it('names what is wrong with a request', async () => {
    const named = (...names) => ({ ...script(''), files: names.map((name) => ({ name, text: '' })) });
    for (const [body, status, cause] of [
      ['{', 400, /not JSON/],
      ['null', 400, /1 to 16 files/],
      [{ files: [null] }, 400, /a name and a text/],
      [named('../up.js'), 400, /not a plain file name/],
      [named('-e'), 400, /not a plain file name/],
      [named('a.js', 'a.js'), 400, /one name/],
      [script('', { host: 'deno' }), 400, /node, node10, browser/],
      [script('', { options: '-o out' }), 400, /'-o' is not an option/],
      [script('', { options: '--real-files' }), 400, /not an option/],
      [script('', { options: '--click' }), 400, /lacks a value/],
      [script('', { options: `--click 'a` }), 400, /never closed/],
      [script('', { options: '--tab ../other.html' }), 400, /not one of the files/],
      [script('', { options: '--for soon' }), 422, /--for/],
      [script('/'.repeat(2 << 20)), 413, /1 MiB/],
    ]) {
      const answer = await post(server, body);
      assert.equal(answer.status, status, String(cause));
      assert.match(answer.error, cause);
    }
  });

  it('gives the trace so far of a run that reaches a limit', async () => {
    const { status, exit, findings } = await post(
      server,
      script('const all = []; for (;;) all.push(Buffer.alloc(1 << 26, 1));'),
    );
    assert.deepEqual([status, exit], [200, 3]);
    assert.match(findings.at(-1).text, /1024 MiB/);
  });

  it('outlives a run that is killed', async () => {
    const killed = await post(server, script('process.kill(process.pid, "SIGKILL")', { live: true }));
    assert.deepEqual([killed.status, killed.error], [422, 'the run ended with SIGKILL']);
    assert.deepEqual((await post(server, script('console.log(1)'))).stdout, ['1']);
  });

  it('ends what a run has started', async () => {
    const code = `const child = require('child_process').spawn('sleep', ['600'], { stdio: 'ignore' });
      child.unref();
      console.log(child.pid);`;
    const [pid] = (await post(server, script(code, { live: true }))).stdout;
    assert.match(pid, /^\d+$/);
    await until(() => !isAlive(pid));
  });

  it('takes two runs at once, and ends those that are abandoned', async (t) => {
    const page = new AbortController();
    const pids = [await startEndlessRun(t, server, page.signal), await startEndlessRun(t, server, page.signal)];
    assert.equal((await post(server, script(''))).status, 429);
    page.abort();
    await until(() => !pids.some(isAlive));
    assert.equal((await post(server, script(''))).status, 200);
  });

  it('leaves no process or folder behind at Ctrl-C', async (t) => {
    const folder = project(t, {});
    const other = await startPlayground({ TMPDIR: folder });
    assert.notEqual(other.token, server.token);
    const pid = await startEndlessRun(t, other);
    assert.equal(fs.readdirSync(folder).length, 1);
    await other.stop();
    await until(() => !isAlive(pid));
    assert.deepEqual(fs.readdirSync(folder), []);
  });

  it('says why it cannot listen', async () => {
    const taken = await gyre(['serve', '--port', server.port]);
    assert.deepEqual([taken.exit, taken.stdout], [2, '']);
    assert.match(taken.stderr, /it is in use/);
    assert.equal((await gyre(['serve', '--port', '65536'])).exit, 2);
  });
});
