// The messaging classes refuse bad calls with Node's codes and words.
// hosts: node
const { moveMessagePortToContext } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
port2.close();
const misuses = [
  () => MessagePort(),
  () => MessageChannel(),
  () => port1.postMessage(1, { transfer: { [Symbol.iterator]: () => ({ next: 'soon' }) } }),
  () => moveMessagePortToContext(port2, {}),
  () => new MessageEvent('message', { source: 'window' }),
  () => new MessageEvent('message', { ports: [port1, 7] }),
  () => new MessageEvent('message', { ports: true }),
];
for (const misuse of misuses) {
  try {
    misuse();
  } catch ({ name, code, message }) {
    console.log(name, code, message);
  }
}
class Channel extends MessageChannel {}
console.log(new Channel() instanceof Channel, port1 instanceof MessagePort, port1.constructor === MessagePort);
