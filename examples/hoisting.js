// Hoisting
// A context has all its names before its first line runs. A function is ready,
// a var is undefined, and a let throws until its declaration is reached.
//
// 变量提升
// 上下文在执行第一行之前就已拥有全部名字：函数可以直接调用，
// var 的值是 undefined，而 let 在执行到声明之前一读取就会抛错。
//
// gyre explain examples/hoisting.js

console.log('function:', greet());
console.log('var:', colour);
try {
  console.log('let:', size);
} catch (error) {
  console.log('let:', error.name);
}

var colour = 'green';
let size = 3;
size += 1;
console.log('afterwards:', colour, size);

function greet() {
  return 'hello';
}
