// hosts: node
// The other end hears of it from the close phase, and first receives what was sent.
const say = (text) => () => console.log(text);
const { port1, port2 } = new MessageChannel();
port1.on('close', say('port1 close'));
port2.on('close', say('port2 close')).on('message', (text) => console.log(text));
port1.postMessage('before close');
port1.close();
port1.postMessage('after close');
let turn = 0;
(function next() { console.log('turn', turn); if (turn++ < 3) setImmediate(next); })();
