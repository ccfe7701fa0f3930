'use strict';

const { exit, print } = require('../page_output.native');

const ExitCode = Object.freeze({ failure: 1, usage: 2 });

/** @param {string} text */
function printOutput(text) {
  // A page has no way to learn of a closed pipe, and might never end.
  if (!print(1, `${text}\n`)) endWith(ExitCode.failure, 'cannot write to standard output');
}

/** @param {string} text */
function printError(text) {
  print(2, `${text}\n`);
}

/**
 * @param {number} code
 * @param {string} message
 * @returns {never}
 */
function endWith(code, message) {
  printError(`gyre: ${message}`);
  return exit(code);
}

module.exports = { ExitCode, endWith, printError, printOutput };
