// hosts: node
// One pass serves ports in creation order, so only a newer port hears in the same turn.
const say = (text) => () => console.log(text);
const [older, middle, newer] = [1, 2, 3].map(() => new MessageChannel());
older.port1.on('message', say('older'));
newer.port1.on('message', say('newer'));
middle.port1.on('message', () => { older.port2.postMessage(0); newer.port2.postMessage(0); });
middle.port2.postMessage(0);
let turn = 0;
(function next() {
  console.log('turn', turn);
  if (turn++ < 2) setImmediate(next); else for (const { port1 } of [older, middle, newer]) port1.close();
})();
