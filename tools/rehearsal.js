'use strict';

// Runs on gyre while its snapshot is built, so that what most programs use is compiled ahead.

require('node:path').join('a', 'b');
require('node:fs');
console.log('text', 1, [true], { key: null });
process.nextTick(() => {});
queueMicrotask(() => {});
clearTimeout(setTimeout(() => {}, 1000));
setTimeout(() => setImmediate(() => console.log(Date.now())));
