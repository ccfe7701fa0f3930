// The old and the new await
// await pauses a function and resumes it in a microtask. On a promise that takes
// one round today. Before Node 12 and Chrome 73 it took three.
//
// 新旧两种 await
// await 会暂停函数，再在微任务中恢复它。等待一个 Promise 如今只需一轮，
// 而在 Node 12 和 Chrome 73 之前需要三轮。
//
// gyre explain examples/await.js
// gyre explain --host node10 examples/await.js

async function load() {
  return 'data';
}

async function main() {
  console.log('before await');
  const result = await load();
  console.log('after await:', result);
}

main();

Promise.resolve()
  .then(() => console.log('round 1'))
  .then(() => console.log('round 2'))
  .then(() => console.log('round 3'));
