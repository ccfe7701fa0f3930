// Every queue of Node's loop
// The script comes first, then ticks, then microtasks, and then the loop's
// phases. The numbers give the order on current Node.
//
// Node 事件循环的每个队列
// 先是脚本，然后是 tick，再是微任务，最后才是事件循环的各个阶段。
// 编号就是它们在当前 Node 上的执行顺序。
//
// gyre explain examples/order.js
// gyre explain --host node10 examples/order.js

const fs = require('fs');

setTimeout(() => {
  console.log('4. a timer');
  process.nextTick(() => {
    console.log('5. its tick: before the next timer, but after it in Node 10');
  });
});
setTimeout(() => {
  console.log('6. the next timer');
  fs.readFile(__filename, () => {
    console.log('7. a file callback, in the poll phase');
    setTimeout(() => console.log('9. a timer, in the next timers phase'));
    setImmediate(() => console.log('8. an immediate, in the check phase'));
  });
});
Promise.resolve().then(() => console.log('3. a microtask'));
process.nextTick(() => console.log('2. a tick'));
console.log('1. the script');
