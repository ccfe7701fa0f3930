'use strict';

// The natural end of a run. Source: src/api/embed_helpers.cc, SpinEventLoopInternal.

const { hooks } = require('../../../engine/hooks');
const { wasEndedEarly } = require('../scheduling/scheduler.native');
const { exit } = require('./process.native');
const { unsettledEntryAwaits } = require('../modules/module_wrap_binding.js');
const { pointAt } = require('../errors/source_excerpt.js');
const { process } = require('../realm/process_object.js');
const { printError } = require('./stdio.js');

const UNSETTLED_TOP_LEVEL_AWAIT = 13;

const exitCode = () => process.exitCode ?? 0;

function emitBeforeExit() {
  process.emit('beforeExit', exitCode());
}

function emitExit() {
  const stalled = exitCode() === 0 && !wasEndedEarly() ? unsettledEntryAwaits() : undefined;
  if (stalled !== undefined) {
    for (const location of stalled) printError(`Warning: Detected unsettled top-level await at ${pointAt(location)}`);
    process.exitCode = UNSETTLED_TOP_LEVEL_AWAIT;
  }
  process._exiting = true;
  process.emit('exit', exitCode());
}

hooks.finish = () => exit(exitCode());

module.exports = { emitBeforeExit, emitExit };
