'use strict';

// Keeps docs/modules.md true.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { gyre, runProgram } = require('../support/gyre.js');

const page = fs.readFileSync(path.join(__dirname, '../../docs/modules.md'), 'utf8');

function listedUnder(heading) {
  const section = page.split('\n## ').find((text) => text.startsWith(heading));
  return [...section.matchAll(/`([^`]+)`/g)].map(([, name]) => name);
}

const [supported, partial, unsupported] = ['Supported', 'Partial', 'Unsupported'].map(listedUnder);

// In these expressions `m` is the module. A name with a slash or an underscore in front falls back on its family's.
const WORKING = {
  assert: 'm.throws(() => m.equal(1, 2))',
  async_hooks: 'new m.AsyncLocalStorage().run(1, () => m.executionAsyncId() >= 0)',
  buffer: 'm.transcode(Buffer.from("é"), "utf8", "latin1")',
  child_process: 'm.execFileSync("echo", ["text"])',
  cluster: '(m.setupPrimary({ silent: true }), [m.isPrimary, m.settings.silent])',
  console: 'm.count()',
  constants: 'm.ENOENT',
  crypto: 'm.hash("sha1", "text")',
  diagnostics_channel: '(m.subscribe("name", () => {}), m.hasSubscribers("name"))',
  dns: 'require("dns/promises").lookup("127.0.0.1")',
  domain: 'm.create().run(() => process.domain !== null)',
  events: 'new m().on("name", () => {}).emit("name")',
  fs: 'require("fs/promises").readdir(".")',
  http: 'listens(require("http").createServer())',
  https: 'new m.Agent().getName({ port: 1 })',
  module: 'm.stripTypeScriptTypes("let a: 1")',
  net: 'listens(m.createServer())',
  os: 'm.userInfo()',
  path: 'm.join("a", "..", "b")',
  perf_hooks: 'm.createHistogram().count',
  process: 'm.cwd()',
  punycode: 'm.toASCII("é")',
  querystring: 'm.parse("a=%20")',
  readline: 'Array.fromAsync(m.createInterface({ input: require("stream").Readable.from("a\\nb") }))',
  stream: 'require("stream/consumers").text(ReadableStream.from(["a", "b"]))',
  string_decoder: 'new m.StringDecoder().write(Buffer.of(97, 195))',
  sys: 'm.format("%d", 1)',
  test: 'require("node:test").mock.fn(() => 1)()',
  timers: 'require("timers/promises").setImmediate(1)',
  tls: 'Object.keys(require("tls").createSecureContext())',
  tty: 'm.isatty(1)',
  url: 'm.domainToASCII("é.example")',
  util: 'require("util").types.isProxy(new Proxy({}, {}))',
  v8: 'm.deserialize(m.serialize([1]))',
  vm: 'm.runInNewContext("a", { a: 1 })',
  worker_threads: 'm.receiveMessageOnPort(new m.MessageChannel().port1)',
  zlib: 'm.inflateSync(m.deflateSync("text"))',
};

// These run with --virtual, where nothing can leave the process.
const REFUSED = {
  crypto: 'crypto.subtle.generateKey("Ed25519", true, ["sign"])',
  dgram: 'm.createSocket("udp4")',
  dns: 'require("dns/promises").resolve4("localhost")',
  http2: 'm.createServer()',
  https: 'm.createServer({ crl: "list" })',
  inspector: 'new m.Session()',
  perf_hooks: 'm.createHistogram().export()',
  process: 'm.dlopen({}, "addon.node")',
  repl: 'm.start()',
  sea: 'm.getAsset("name")',
  sqlite: 'new m.DatabaseSync(":memory:")',
  tls: 'require("tls").getCACertificates("system")',
  trace_events: 'm.createTracing({ categories: ["node"] })',
  url: 'new m.URLPattern({})',
  v8: 'm.getHeapSnapshot()',
  vm: 'm.measureMemory()',
  wasi: 'new m.WASI({ version: "preview1" })',
  worker_threads: 'm.moveMessagePortToContext(new m.MessageChannel().port1, require("vm").createContext())',
};

const familyOf = (name) => name.replace(/^node:|\/.*/g, '').replace(/^_(\w+?)_.*/, '$1');

/** A program that prints, for each module, `show` of what its expression gives or throws. */
function probe(names, expressions, show) {
  const steps = names.map((name) => {
    const expression = expressions[familyOf(name)];
    assert.ok(expression, `${name} has no expression`);
    return `console.log('${name}', await (async (m) => ${expression})(require('${name}')).then(${show}));`;
  });
  return `const listens = (server) => new Promise((done) => server.listen(0, '127.0.0.1', () => server.close(done)));
    (async () => { ${steps.join('\n')} })()`;
}

test('the page lists each built-in module once', async () => {
  const { stdout } = await gyre(['-e', 'console.log(JSON.stringify(require("module").builtinModules))']);
  assert.deepEqual([...supported, ...partial, ...unsupported].sort(), JSON.parse(stdout).sort());
});

test('supported and partial modules work as in Node', async () => {
  // Loading `domain` changes the others.
  const names = [...supported, ...partial].sort((left, right) => (left === 'domain') - (right === 'domain'));
  const args = ['-e', probe(names, WORKING, '(value) => value')];
  const [node, run] = await Promise.all([runProgram(process.execPath, args), gyre(args)]);
  assert.equal(node.exit, 0, node.stderr);
  assert.deepEqual([run.lines, run.exit], [node.lines, 0]);
});

test('supported and partial modules have the names that they have in Node', async () => {
  const names = [...supported, ...partial].filter((name) => name !== 'process');
  const args = [
    '-e',
    `for (const name of ${JSON.stringify(names)}) console.log(name, Object.keys(require(name)).sort().join())`,
  ];
  const [node, run] = await Promise.all([runProgram(process.execPath, args), gyre(args)]);
  // The inspector adds this one.
  assert.deepEqual(
    run.lines,
    node.lines.map((line) => line.replace(',createTask', '')),
  );
});

test('partial and unsupported modules refuse what they lack', async () => {
  const names = [...partial, ...unsupported];
  const run = await gyre(['--virtual', '-e', probe(names, REFUSED, '() => "works", (error) => error.code')]);
  assert.deepEqual(
    run.lines,
    names.map((name) => `${name} ERR_GYRE_UNSUPPORTED`),
  );
});
