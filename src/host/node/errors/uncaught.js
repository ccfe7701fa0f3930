'use strict';

// Source: src/node_errors.cc, TriggerUncaughtException.

const { hooks } = require('../../../engine/hooks');
const { locateError } = require('../../../engine/scripts.native');
const { describe, isNativeError } = require('../../../engine/values.native');
const { originalLocation, restoreError } = require('../../common/rewriting.js');
const { exit } = require('../process/process.native');
const { printError } = require('../process/stdio.js');
const { process } = require('../realm/process_object.js');
const { sourceErrorLocations } = require('./source_errors.js');
const { pointAt } = require('./source_excerpt.js');

/** @typedef {import('../../../engine/hooks').SourceLocation} SourceLocation */

const UNCAUGHT_ERROR = 1;
const NO_HANDLER = 6;
const ERROR_IN_HANDLER = 7;

/**
 * Returns only if a listener has handled the error.
 * @param {unknown} error
 * @param {boolean} fromPromise
 * @param {SourceLocation} [location]
 */
function triggerUncaughtException(error, fromPromise, location) {
  restoreError(error);
  if (hooks.errorReported) {
    const [name, line, column] = originalLocation(
      sourceErrorLocations.get(Object(error)) ?? location ?? locateError(error),
    );
    hooks.errorReported(error, name, line, column);
  }
  if (typeof process._fatalException !== 'function') {
    printError(report(error, location ?? locateError(error)));
    exit(NO_HANDLER);
  }
  try {
    if (process._fatalException(error, fromPromise)) return;
  } catch (second) {
    printError(report(second, locateError(second)));
    exit(ERROR_IN_HANDLER);
  }
  printError(report(error, location ?? locateError(error)));
  exit(process.exitCode ?? UNCAUGHT_ERROR);
}

/**
 * @param {any} error
 * @param {SourceLocation} location
 */
function report(error, location) {
  try {
    const inSource = sourceErrorLocations.get(error);
    if (inSource !== undefined) return `${pointAt(inSource)}\n${error.name}: ${error.message}`;
    const isInProgram = location[0] && !location[0].startsWith('node:');
    return `${isInProgram ? `${pointAt(location)}\n` : ''}${show(error)}`;
  } catch {
    return describe(error);
  }
}

/** @param {unknown} error */
function show(error) {
  if (!isNativeError(error) && !(error instanceof Error)) return `Uncaught ${require('util').inspect(error)}`;
  const { beforeInspector, afterInspector } = require('internal/errors').fatalExceptionStackEnhancers;
  beforeInspector(error);
  return afterInspector(error);
}

hooks.uncaughtError = (error, location) => triggerUncaughtException(error, false, location);

module.exports = { triggerUncaughtException };
