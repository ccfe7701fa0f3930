// A timer made late
// A delay is the least that a timer waits. While other code blocks the thread,
// a timer that is due can only wait for it to finish.
//
// 被耽误的定时器
// 延迟只是定时器等待时间的下限。只要别的代码还占着线程，
// 已经到期的定时器也只能等它结束。
//
// gyre explain --live examples/late-timer.js

const start = Date.now();

setTimeout(function ring() {
  const waited = Date.now() - start;
  console.log('the 10 ms timer waited 200 ms or more:', waited >= 200);
}, 10);

function block(milliseconds) {
  while (Date.now() - start < milliseconds);
}

block(200);
console.log('the blocking code is done');
