'use strict';

const { hooks } = require('../../../engine/hooks');
const { locateError } = require('../../../engine/scripts.native');
const { describe } = require('../../../engine/values.native');
const { originalLocation, restoreCallSites, restoreError } = require('../../common/rewriting.js');
const { exitCodes } = require('../realm/facts.generated');
const { triggerUncaughtException } = require('./uncaught.js');

const ignore = () => {};

module.exports = {
  exitCodes,
  noSideEffectsToString: describe,
  triggerUncaughtException,

  /** @param {NonNullable<typeof hooks.prepareStackTrace>} prepare */
  setPrepareStackTraceCallback(prepare) {
    hooks.prepareStackTrace = (global, error, callSites) => {
      restoreError(error);
      return prepare(global, error, restoreCallSites(callSites));
    };
  },

  /** @param {Error} error */
  getErrorSourcePositions(error) {
    const [scriptResourceName, lineNumber, startColumn, , sourceLine] = originalLocation(locateError(error));
    return { scriptResourceName, lineNumber, startColumn, sourceLine };
  },

  // These serve Node's own report of a fatal error, which ./uncaught.js replaces.
  setEnhanceStackForFatalException: ignore,
  setGetSourceMapErrorSource: ignore,
  setMaybeCacheGeneratedSourceMap: ignore,
  setSourceMapsEnabled: ignore,
};
