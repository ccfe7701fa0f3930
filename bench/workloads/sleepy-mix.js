// group: scheduling
// 20,000 async jobs that mix timers, immediates, ticks and awaits.
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const turn = () => new Promise((wake) => setImmediate(wake));
const tick = () => new Promise((wake) => process.nextTick(wake));
async function job(id) {
  for (let i = 0; i < 20; i++) {
    await sleep(1 + ((id + i) % 3));
    await turn();
    await tick();
  }
  return 1;
}
Promise.all(Array.from({ length: 20_000 }, (_, id) => job(id))).then((done) => console.log(done.length));
