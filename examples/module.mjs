// this in a module
// A module is strict and has a scope of its own on every host: this is
// undefined, a var stays private, and await works outside any function.
//
// 模块中的 this
// 在任何宿主上，模块都是严格模式并拥有自己的作用域：this 是 undefined，
// var 不会成为全局变量，在函数之外也可以使用 await。
//
// gyre explain examples/module.mjs
// gyre explain --host browser examples/module.mjs

var answer = 42;

console.log('this:', this);
console.log('a var is global:', globalThis.answer === answer);

function whoCalls() {
  return this;
}
console.log('a plain call:', whoCalls());

await new Promise((resolve) => setTimeout(resolve, 10));
console.log('require is', typeof require);
