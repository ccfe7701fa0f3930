// hosts: node
// The old port closes in this turn, and the new one is served a turn after its delivery.
const say = (text) => () => console.log(text);
const { receiveMessageOnPort } = require('worker_threads');
const carrier = new MessageChannel();
const cargo = new MessageChannel();
for (const n of [1, 2, 3]) cargo.port2.postMessage(n);
cargo.port1.on('close', say('old port close'));
carrier.port1.onmessage = ({ data, ports }) => {
  console.log('arrived', data.port === ports[0], receiveMessageOnPort(data.port));
  data.port.on('message', (n) => console.log('message', n));
};
carrier.port2.postMessage({ port: cargo.port1 }, [cargo.port1]);
let turn = 0;
(function next() {
  console.log('turn', turn);
  if (turn++ < 2) setImmediate(next); else { carrier.port1.close(); cargo.port2.close(); }
})();
