// hosts: node node10
// An interval that throws repeats, except in Node 10.
process.on('uncaughtException', (error) => console.log('caught', error.message));
let runs = 0;
const interval = setInterval(() => {
  if (++runs === 3) clearInterval(interval);
  throw new Error(`run ${runs}`);
}, 2);
