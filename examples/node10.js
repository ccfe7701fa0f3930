// Node 10 against current Node
// Node 10 ran all the callbacks of a phase, and only then their microtasks.
// Since Node 11, microtasks run after each callback, as they do in a browser.
//
// Node 10 与当前的 Node
// Node 10 会先执行完一个阶段的全部回调，然后才执行它们的微任务。
// 从 Node 11 起，每个回调之后都会执行微任务，与浏览器一致。
//
// gyre explain --host node10 examples/node10.js
// gyre compare --hosts node10,node examples/node10.js

setImmediate(function first() {
  console.log('immediate 1');
  Promise.resolve().then(() => console.log('microtask 1'));
});

setImmediate(function second() {
  console.log('immediate 2');
  Promise.resolve().then(() => console.log('microtask 2'));
});
