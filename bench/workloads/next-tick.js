// group: scheduling
// 100 interleaved chains of ticks that carry an argument.
let ran = 0;
function step(left) {
  ran++;
  if (left) process.nextTick(step, left - 1);
}
for (let i = 0; i < 100; i++) process.nextTick(step, 100_000);
setImmediate(() => console.log(ran));
