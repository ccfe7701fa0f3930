// hosts: browser
// wait: 1500
// A port brings its waiting messages along, and a buffer moves. A failed clone moves nothing.
const worker = new Worker('scripts/module.mjs', { type: 'module' });
const { port1, port2 } = new MessageChannel();
const bytes = Uint8Array.of(1, 2, 3);
port1.postMessage('early');
try {
  worker.postMessage({ bytes, node: document.body }, [bytes.buffer, port2]);
} catch (error) {
  console.log(error.name, bytes.length);
}
worker.postMessage({ bytes, file: new File(['text'], 'a.txt'), when: new Date(0) }, { transfer: [bytes.buffer, port2] });
console.log('moved', bytes.length);
port1.postMessage('late');
port1.onmessage = ({ data }) => console.log(JSON.stringify(data), data instanceof Array);
