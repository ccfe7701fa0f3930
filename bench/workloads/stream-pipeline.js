// group: applications
// Objects flow through three streams, the last of which answers in a tick.
const { Readable, Transform, Writable, pipeline } = require('node:stream');
let made = 0;
let sum = 0;
pipeline(
  new Readable({
    objectMode: true,
    read() {
      this.push(made < 1_000_000 ? { value: made++ } : null);
    },
  }),
  new Transform({ objectMode: true, transform: ({ value }, _, done) => done(null, { value: value * 2 }) }),
  new Writable({
    objectMode: true,
    write({ value }, _, done) {
      sum += value;
      process.nextTick(done);
    },
  }),
  () => console.log(sum),
);
