// A race
// From the main script, either of these can be first. It depends on whether a
// millisecond has passed when the loop starts. Exploring finds both orders.
//
// 竞态
// 在主脚本中，这两个回调谁都可能先执行，取决于事件循环启动时
// 是否已经过了一毫秒。探索可以找出这两种顺序。
//
// gyre explain examples/race.js
// gyre explore examples/race.js

setTimeout(function timer() {
  console.log('timer');
}, 0);

setImmediate(function immediate() {
  console.log('immediate');
});
