// The call stack
// Each call pushes a context with its own variables, and each return pops it.
// A callback starts only when the stack is empty, however short its delay.
//
// 调用栈
// 每次调用都会压入一个带有自己变量的上下文，返回时再弹出。
// 无论延迟多短，回调都要等调用栈清空后才会开始。
//
// gyre explain examples/call-stack.js

function square(n) {
  return n * n;
}

function hypotenuse(a, b) {
  const sum = square(a) + square(b);
  return Math.sqrt(sum);
}

function report(triangle) {
  const side = hypotenuse(triangle.a, triangle.b);
  console.log('the long side is', side);
}

setTimeout(function later() {
  console.log('the stack was empty');
}, 0);
report({ a: 3, b: 4 });
