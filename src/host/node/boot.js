'use strict';

// Runs at build time. What it leaves on the heap is the snapshot that every Node program starts from.

const { getInternalBinding } = require('./realm/bindings.js');
const { createRealm, runBootstrapScript } = require('./realm/realm.js');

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
require('./process/stdio.js').defineStandardStreams();
require('./scheduling/pump.js');
