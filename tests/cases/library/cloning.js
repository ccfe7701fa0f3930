// hosts: node
// Plain data takes a short cut that must give what the full algorithm gives.
const { markAsUntransferable, markAsUncloneable } = require('worker_threads');
const attempt = (action) => { try { console.log(action()); } catch (error) { console.log(error.name, error.code); } };
const shared = { n: 1 };
let reads = 0;
class Point { x = 1; get y() { return 2; } }
attempt(() => { const copy = structuredClone([shared, shared]); return copy[0] === copy[1]; });
attempt(() => [structuredClone({ a: 1, get b() { return ++reads; }, c: new Date(0) }), reads]);
attempt(() => structuredClone([new Point(), Object.create(null), { [Symbol()]: 1, 2: 'b', 1: 'a' }, Object.assign([1, , 3, ,], { k: 1 })]));
attempt(() => Object.keys(structuredClone(JSON.parse('{"__proto__":1,"toString":2}'))));
attempt(() => structuredClone(Object.setPrototypeOf(new Map([[1, 2]]), Object.prototype)));
attempt(() => structuredClone((function () { return arguments; })(1)));
attempt(() => structuredClone({ list: new Proxy([], {}) }));
attempt(() => structuredClone({ url: new URL('a:b') }));
attempt(() => { const object = {}; markAsUncloneable(object); return structuredClone([object]); });
attempt(() => { const copy = structuredClone(new DOMException('why', 'AbortError')); return [copy instanceof DOMException, copy.name, copy.message, copy.code]; });
attempt(() => { const memory = new SharedArrayBuffer(1); new Uint8Array(structuredClone(memory))[0] = 7; return memory; });
const buffer = new ArrayBuffer(2), pinned = new ArrayBuffer(2), { port1, port2 } = new MessageChannel();
markAsUntransferable(pinned);
for (const transfer of [[buffer, buffer], [buffer, pinned], [buffer, {}], [buffer, 1], [buffer, port1], 5]) attempt(() => port1.postMessage(0, transfer));
attempt(() => port1.postMessage({ buffer, port2 }, [buffer]));
attempt(() => [buffer.byteLength, structuredClone(buffer, { transfer: [buffer] }).byteLength, buffer.detached]);
attempt(() => structuredClone(0, { transfer: [buffer] }));
attempt(() => new MessagePort());
attempt(() => { const event = new MessageEvent('m', { data: 0, ports: [port2] }); return [event.data, event.ports.length, event.origin, event.source, event instanceof Event]; });
(async () => {
  console.log(await structuredClone(new Blob(['ab', new Blob([Uint8Array.of(99, 100)])], { type: 'a/b' })).slice(1, 3).text());
  const stream = ReadableStream.from(['x', 'y']);
  for await (const chunk of structuredClone(stream, { transfer: [stream] })) console.log(chunk, stream.locked);
  const [sender, ...hearers] = [0, 1, 2].map(() => new BroadcastChannel('name'));
  hearers.forEach((hearer, index) => { hearer.onmessage = ({ data }) => { console.log(index, data.count++); hearer.close(); }; });
  sender.postMessage({ count: 0 });
  sender.close();
})();
