// hosts: node
// The error is thrown again from a tick, and the port's next message waits for the next poll.
const say = (text) => () => console.log(text);
process.on('uncaughtException', (error) => console.log('caught', error.message));
const { port1, port2 } = new MessageChannel();
port1.on('message', (n) => {
  console.log('message', n);
  process.nextTick(say('tick'));
  if (n === 1) throw new Error('listener');
});
port2.postMessage(1);
port2.postMessage(2);
setImmediate(() => { console.log('turn 1'); setImmediate(() => { console.log('turn 2'); port1.close(); }); });
