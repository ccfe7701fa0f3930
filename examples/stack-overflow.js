// Stack overflow
// A function that calls itself for ever fills the stack and gets a RangeError.
// One that schedules itself starts on an empty stack every time.
//
// 栈溢出
// 不停调用自身的函数会把调用栈填满，得到一个 RangeError。
// 而通过定时器调度自身的函数，每次都从空栈开始。
//
// gyre explain examples/stack-overflow.js

function dive(depth) {
  return dive(depth + 1) + 1;
}

function hop(count) {
  console.log('hop', count);
  if (count < 3) setTimeout(hop, 0, count + 1);
}

hop(1);
try {
  dive(1);
} catch (error) {
  console.log(error.name);
}
