// this in a script
// A browser runs a script in the global scope. Node wraps it in a function, so
// this is module.exports and a var stays private. A timer's this differs too.
//
// 脚本中的 this
// 浏览器在全局作用域中运行脚本。Node 则把它包进一个函数，所以 this 是
// module.exports，var 也不会成为全局变量。定时器里的 this 同样不一样。
//
// gyre explain examples/this.js
// gyre compare examples/this.js

var answer = 42;
const world = typeof window === 'object' ? window : global;

console.log('this is the global object:', this === world);
console.log('a var is global:', world.answer === answer);

function whoCalls(how) {
  console.log(how, this === world ? 'global' : this.constructor.name);
}

whoCalls('a plain call:');
({ whoCalls }).whoCalls('a method:');
setTimeout(whoCalls, 0, 'a timer:');
