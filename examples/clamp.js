// The 4 ms clamp
// In a browser, the seventh timer in a chain of timers waits at least 4 ms, even
// with a delay of 0. A message never waits, so from then on it gets there first.
//
// 4 毫秒下限
// 在浏览器中，定时器层层嵌套到第七层起，即使延迟为 0 也至少要等 4 毫秒。
// 消息不受此限制，所以从那时起消息会先到。
//
// gyre explain --host browser examples/clamp.js

let lastMessage = 0;
addEventListener('message', function receive(event) {
  lastMessage = event.data;
});

function chain(level) {
  setTimeout(function link() {
    const winner = lastMessage === level ? 'message' : 'timer';
    console.log(`level ${level}: the ${winner} is first`);
    if (level < 8) chain(level + 1);
  }, 0);
  postMessage(level);
}

chain(1);
