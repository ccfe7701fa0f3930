// Tasks and microtasks
// A timer's callback is a task, and a promise's callback is a microtask. After
// each task every microtask runs, new ones too, before the next task starts.
//
// 任务与微任务
// 定时器的回调是任务，Promise 的回调是微任务。每个任务结束后，
// 所有微任务（包括新加入的）都会先执行完，下一个任务才开始。
//
// gyre explain --host browser examples/tasks-and-microtasks.js
// gyre explain examples/tasks-and-microtasks.js

console.log('script starts');

setTimeout(function timerA() {
  console.log('timer A');
  Promise.resolve().then(function inner() {
    console.log('microtask of timer A');
  });
}, 0);

setTimeout(function timerB() {
  console.log('timer B');
}, 0);

Promise.resolve()
  .then(function first() {
    console.log('microtask 1');
  })
  .then(function second() {
    console.log('microtask 2');
  });

console.log('script ends');
