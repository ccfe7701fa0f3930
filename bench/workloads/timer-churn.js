// group: scheduling
// Request deadlines: 10,000 live timers, each replaced long before it is due.
const live = new Array(10_000);
let fired = 0;
for (let i = 0; i < 3_000_000; i++) {
  const slot = i % live.length;
  clearTimeout(live[slot]);
  live[slot] = setTimeout(() => fired++, 30_000 + ((i * 31) % 1000));
}
for (const timer of live) clearTimeout(timer);
console.log(fired);
