// Starts the given number of timers over 1,000 delays, and clears them all in the next turn.
const timers = Array.from({ length: Number(process.argv[2]) }, (_, i) => setTimeout(() => {}, 60_000 + (i % 1000)));
setImmediate(() => {
  for (const timer of timers) clearTimeout(timer);
  console.log(timers.length, process.resourceUsage().maxRSS);
});
