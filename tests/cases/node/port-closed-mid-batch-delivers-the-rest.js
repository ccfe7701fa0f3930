// hosts: node
// Closing takes effect in the close phase.
const say = (text) => () => console.log(text);
const { port1, port2 } = new MessageChannel();
port1.on('message', (n) => { console.log('message', n); port1.close(); }).on('close', say('close'));
for (const n of [1, 2, 3]) port2.postMessage(n);
setImmediate(say('immediate'));
