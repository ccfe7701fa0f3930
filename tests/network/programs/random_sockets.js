'use strict';

// random_sockets.js SEED STEPS: applies random operations to sockets, and prints all that each step leads to.

const { createHash } = require('node:crypto');
const { once } = require('node:events');
const net = require('node:net');
const { setImmediate: nextTurn, setTimeout: sleep } = require('node:timers/promises');

const [seed, steps] = process.argv.slice(2).map(Number);
const MORE_THAN_ANY_BUFFER = 24 << 20;

let state = seed;
function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}
const pick = (options) => options[below(options.length)];

let events = [];
const note = (name, ...details) => events.push([name, details.join(' ')]);

// A busy kernel may take a moment, so this waits until nothing more happens.
async function settle() {
  for (let seen = -1; seen !== events.length; ) {
    seen = events.length;
    await sleep(1);
    for (let turn = 0; turn < 4; turn++) await nextTurn();
  }
}

let made = 0;
const sockets = new Map();

function watch(name, socket) {
  sockets.set(name, socket);
  for (const event of ['connect', 'end', 'finish']) socket.on(event, () => note(name, event));
  socket.on('error', (error) => note(name, 'error', error.syscall, error.code));
  return socket.on('close', (failed) => {
    sockets.delete(name);
    note(name, 'close', failed);
  });
}

const places = [{ host: '127.0.0.1', port: 0 }, { path: `socket-${seed}` }].map((address) => {
  const server = net.createServer({ allowHalfOpen: below(2) === 0, pauseOnConnect: true, noDelay: true }, (socket) => {
    const name = `accepted ${made++}`;
    watch(name, socket).on('data', (data) => note(name, 'data', data));
    if (below(3) > 0) socket.resume();
  });
  return { address, server };
});

async function listen({ address, server }) {
  await once(server.listen(address), 'listening');
  if (address.host) address.port = server.address().port;
}

// With its own buffer, a paused socket leaves what arrives to the kernel.
function connect() {
  const name = `client ${made++}`;
  const callback = (size, buffer) => note(name, 'data', buffer.toString('latin1', 0, size));
  const onread = { buffer: Buffer.alloc(4096), callback };
  watch(name, net.connect({ ...pick(places).address, allowHalfOpen: below(2) === 0, noDelay: true, onread }));
}

const write = (socket, name) => socket.write(`<${below(1000)}>`, (error) => note(name, 'written', error?.code));
const reset = (socket) => (socket.localPort ? socket.resetAndDestroy() : socket.destroy());
const OPERATIONS = [
  ...Array(6).fill(write),
  (socket) => socket.end(),
  (socket) => socket.destroy(),
  (socket) => (socket.writableEnded ? socket.destroy() : reset(socket)),
  (socket) => socket.pause(),
  (socket) => socket.resume(),
  (socket) => socket.resume(),
];

async function step() {
  const place = pick(places);
  if (below(place.server.listening ? 30 : 3) === 0)
    return place.server.listening ? place.server.close() : listen(place);
  if (sockets.size < 2 || below(6) === 0) return connect();
  for (let count = 1 + below(3); count > 0; count--) {
    const name = pick([...sockets.keys()].sort());
    if (!sockets.get(name).destroyed) pick(OPERATIONS)(sockets.get(name), name);
  }
}

// How much each world buffers differs, but not that a writer waits for its reader, nor what arrives.
async function flood({ address, server }) {
  server.removeAllListeners('connection');
  if (!server.listening) await listen({ address, server });
  const writer = net.connect(address);
  const [reader] = await once(server, 'connection');
  writer.end(Buffer.alloc(MORE_THAN_ANY_BUFFER, `pattern ${below(1e6)}`));
  await settle();
  const waited = !writer.writableFinished;
  const hash = createHash('sha1');
  for await (const chunk of reader) hash.update(chunk);
  console.log('flood', waited, hash.digest('hex'));
  server.close();
}

async function main() {
  for (const place of places) await listen(place);
  for (let index = 0; index < steps; index++) {
    await step();
    await settle();
    // Which of two sockets is served first is a race.
    for (const event of events.sort(([left], [right]) => left.localeCompare(right))) console.log(index, ...event);
    events = [];
  }
  for (const socket of sockets.values()) socket.destroy();
  for (const place of places) await flood(place);
}

main();
