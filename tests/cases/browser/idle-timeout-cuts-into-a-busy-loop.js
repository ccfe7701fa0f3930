// hosts: browser
// wait: 500
let isDone = false;
requestIdleCallback((deadline) => console.log('patient', String(deadline.didTimeout), String(deadline.timeRemaining() <= 50)));
requestIdleCallback((deadline) => {
  isDone = true;
  console.log('impatient', String(deadline.didTimeout), deadline.timeRemaining());
}, { timeout: 40 });
(function work() {
  for (const end = performance.now() + 2; performance.now() < end;);
  if (!isDone) scheduler.postTask(work);
})();
