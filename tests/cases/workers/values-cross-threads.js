// hosts: node
// What can be cloned arrives whole. What cannot throws, and transfers nothing.
const { Worker, MessageChannel, isMainThread, parentPort } = require('node:worker_threads');

async function main() {
  const worker = new Worker(__filename);
  const echo = (value, transfer) => {
    worker.postMessage(value, transfer);
    return new Promise((resolve) => worker.once('message', resolve));
  };
  const cycle = { list: [1, , 3], when: new Date(0), map: new Map([[1n, new Set(['é😀'])]]), pattern: /a/gi };
  cycle.self = cycle;
  console.log(await echo(cycle));
  const twice = { x: -0, y: NaN, z: undefined, 7: null, text: 'ü\ud800', deep: [[true, 2.5, -(2 ** 31)]] };
  const pair = await echo([twice, twice]);
  console.log(pair[0] === pair[1], await echo(twice));
  console.log(await echo(JSON.parse('{"__proto__": 1}')), await echo(Object.assign([1], { extra: 2 })));
  const error = await echo(new TypeError('kept', { cause: 'why' }));
  console.log(error instanceof TypeError, error.message, error.cause);
  const blob = await echo(new Blob(['some ', 'text'], { type: 'text/plain' }));
  console.log(blob.type, await blob.text());

  const bytes = Uint8Array.of(1, 2, 3);
  const { port1 } = new MessageChannel();
  for (const bad of [() => {}, Symbol('s'), new WeakMap(), new MessageChannel().port1]) {
    try {
      worker.postMessage({ bytes, port1, bad }, [bytes.buffer, port1]);
    } catch (refusal) {
      console.log(refusal.name, bytes.length);
    }
  }
  const back = await echo({ bytes, port1 }, [bytes.buffer, port1]);
  console.log(bytes.length, back.bytes, back.port1.constructor.name);

  const key = await echo(require('node:crypto').createSecretKey('secret'));
  const webKey = await echo(await crypto.subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, false, ['sign']));
  console.log(`${key.export()}`, webKey.usages, (await crypto.subtle.sign('HMAC', webKey, bytes)).byteLength);
  console.log((await echo(new (require('node:net').SocketAddress)({ address: '10.0.0.1', port: 5 }))).port);
  const file = await require('node:fs/promises').open(__filename);
  const { port1: returned } = await echo({ port1: file }, [file]);
  console.log(file.fd, (await returned.stat()).isFile(), await returned.close());

  const stream = ReadableStream.from(['one', 'two']);
  for await (const chunk of (await echo({ readable: stream }, [stream])).readable) console.log(chunk);
  console.log('exit', await worker.terminate());
}

if (isMainThread) main();
else parentPort.on('message', (value) => parentPort.postMessage(value, [value.port1 ?? value.readable ?? []].flat()));
