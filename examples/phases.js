// Node's phases
// Node's loop visits its phases in a fixed order: poll, check, close, timers.
// A callback in the poll phase therefore sees its immediate before its timer.
//
// Node 的各个阶段
// Node 的事件循环按固定顺序经过各阶段：poll、check、close、timers。
// 所以在 poll 阶段的回调里，immediate 总是先于定时器执行。
//
// gyre explain examples/phases.js

const fs = require('node:fs');

fs.stat(__filename, function onFile() {
  console.log('poll: the file system has answered');

  setTimeout(function onTimer() {
    console.log('timers');
  }, 0);

  const { port1 } = new MessageChannel();
  port1.close(function onClose() {
    console.log('close');
  });

  setImmediate(function onImmediate() {
    console.log('check');
  });

  process.nextTick(function onTick() {
    console.log('a tick, before the loop moves on');
  });
});
