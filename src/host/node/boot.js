'use strict';

// Runs at build time. What it leaves on the heap is the snapshot that every Node program starts from.

const { getInternalBinding } = require('./realm/bindings.js');
const { createRealm, runBootstrapScript } = require('./realm/realm.js');

require('../common/threads/atomics.js').replaceBlockingAtomics();
createRealm(getInternalBinding);
for (const script of [
  'node',
  'web/exposed-wildcard',
  'web/exposed-window-or-worker',
  'switches/is_main_thread',
  'switches/does_own_process_state',
]) {
  runBootstrapScript(`internal/bootstrap/${script}`);
}
// Node makes these two accessors, which optimized code cannot see through. `process.nextTick` is often hot.
for (const name of ['process', 'Buffer']) {
  Object.defineProperty(globalThis, name, { value: Reflect.get(globalThis, name), writable: true });
}
// V8 keeps an object with this many properties as a hash table, unless it is a prototype that has been read through.
const heir = Object.create(require('./realm/process_object.js').process);
for (let reads = 0; reads < 16; reads++) ((object) => object.nextTick)(heir);
require('./process/stdio.js').defineStandardStreams();
require('./scheduling/pump.js');
