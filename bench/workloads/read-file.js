// group: io
// 32 concurrent readers of one small file.
const fs = require('node:fs');
let started = 0,
  finished = 0;
function read() {
  if (started++ < 50_000)
    fs.readFile(__filename, (error) => {
      if (error) throw error;
      if (++finished === 50_000) console.log(finished);
      read();
    });
}
for (let i = 0; i < 32; i++) read();
