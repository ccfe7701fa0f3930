// group: scheduling
// Many immediates in one turn, in waves.
let waves = 200,
  ran = 0;
(function wave() {
  if (!waves--) return console.log(ran);
  for (let i = 0; i < 10_000; i++) setImmediate(() => ran++);
  setImmediate(wave);
})();
