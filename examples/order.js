// Every queue of Node's event loop, once. Run it again with --host node10.
const fs = require('node:fs');

const say = (text) => () => console.log(text);

setTimeout(() => {
  console.log('4. a timer');
  process.nextTick(say('5. its tick: before the next timer, but after it in Node 10'));
});
setTimeout(() => {
  console.log('6. the next timer');
  fs.readFile(__filename, () => {
    console.log('7. a file callback, in the poll phase');
    setTimeout(say('9. a timer, in the next timers phase'));
    setImmediate(say('8. an immediate, in the check phase'));
  });
});
Promise.resolve().then(say('3. a microtask'));
process.nextTick(say('2. a tick'));
console.log('1. the script');
