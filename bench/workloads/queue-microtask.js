// group: engine
let left = 5_000_000;
(function step() {
  left-- ? queueMicrotask(step) : console.log('done');
})();
