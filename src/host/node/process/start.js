'use strict';

// What a snapshot cannot know, and the entry script.

const { hooks } = require('../../../engine/hooks');
const { replaceOtherAtomics } = require('../../common/threads/atomics.js');
const { takeLineage } = require('../../common/threads/threads.native');
const { createEnvironment } = require('./environment.native');
const { exit, identity } = require('./process.native');
const { optionValues } = require('../realm/options_binding.js');
const { process } = require('../realm/process_object.js');
const { runBootstrapScript } = require('../realm/realm.js');
const { connectToLoop } = require('../scheduling/engine_tasks.js');
const { useNode10Rejections } = require('../scheduling/rejections.js');
const { useLegacyAwait } = require('../../common/rewriting.js');
const { startPerformanceClock } = require('./performance_binding.js');
const { SourceKind, settings } = require('./settings.js');
const { printError } = require('./stdio.js');
const { prepareMainThreadExecution } = require('internal/process/pre_execution');
const { Module } = require('internal/modules/cjs/loader');

const USAGE_ERROR = 2;

/** @type {(kind: number, source: string, args: string[], options: string[], node10: boolean, legacyAwait: boolean) => void} */
hooks.start = (sourceKind, source, args, options, isNode10, legacyAwait) => {
  Object.assign(settings, { sourceKind, source, isNode10 });
  startPerformanceClock();
  connectToLoop();
  [process.pid, process.ppid, process.execPath] = identity();
  process.env = createEnvironment();
  process.execArgv = options;
  const script = { [SourceKind.file]: [source], [SourceKind.text]: [], [SourceKind.standardInput]: ['-'] }[sourceKind];
  process.argv = ['gyre', ...(script ?? []), ...args];
  if (sourceKind === SourceKind.text) Object.assign(optionValues, { '--eval': source, '[has_eval_string]': true });
  if (isNode10) useNode10Rejections();
  if (legacyAwait) useLegacyAwait();
  replaceOtherAtomics();
};

hooks.startTracing = () => {
  require('../../common/rewriting.js').useTracing();
  require('../scheduling/ticks.js').traceTicks();
  hooks.errorReported = require('../../../engine/probes.native').errorReported;
};

function runEntry() {
  if (settings.sourceKind === SourceKind.text) runBootstrapScript('internal/main/eval_string');
  else if (settings.sourceKind === SourceKind.standardInput) runBootstrapScript('internal/main/eval_stdin');
  else if (settings.sourceKind === SourceKind.worker) runWorker();
  else runFile();
}

function runWorker() {
  process.argv.length = 1;
  require('internal/worker/io');
  const [threadId, link] = /** @type {[number, number]} */ (takeLineage());
  require('../messaging/worker_binding.js').becomeWorker(threadId, link);
  require('../fs/descriptors.js').trackDescriptors();
  runBootstrapScript('internal/bootstrap/switches/is_not_main_thread');
  runBootstrapScript('internal/bootstrap/switches/does_not_own_process_state');
  runBootstrapScript('internal/main/worker_thread');
}

function runFile() {
  prepareMainThreadExecution();
  const file = require('path').resolve(settings.source);
  process.argv[1] = file;
  if (!Module._findPath(file, null, true)) {
    printError(`gyre: cannot find the file '${settings.source}'`);
    exit(USAGE_ERROR);
  }
  // The program must not see what the library last matched in RegExp.$_.
  /^/.exec('');
  Module.runMain(file);
}

module.exports = { runEntry };
