// group: scheduling
// Each immediate schedules the next: one loop turn apiece.
let left = 1_000_000;
(function step() {
  left-- ? setImmediate(step) : console.log('done');
})();
