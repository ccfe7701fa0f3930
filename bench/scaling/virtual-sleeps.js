// Sleeps for an hour, in the given number of parts.
const parts = Number(process.argv[2]);
(async () => {
  for (let i = 0; i < parts; i++) await new Promise((wake) => setTimeout(wake, 3_600_000 / parts));
  console.log(parts);
})();
