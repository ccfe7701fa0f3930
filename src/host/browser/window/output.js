'use strict';

const { exit, print: printHere } = require('../page_output.native');
const { page } = require('./realm.js');

const ExitCode = Object.freeze({ failure: 1, usage: 2 });

let print = printHere;

/** @param {string} text of any number of lines */
function labelled(text) {
  const { label } = page.top.tab;
  return label ? text.replace(/^|(?<=\n)(?!$)/g, () => label) : text;
}

/** @param {(descriptor: 1 | 2, text: string) => void} write gets the lines, each with its tab's label */
function redirectOutput(write) {
  print = (descriptor, text) => {
    write(descriptor, labelled(text));
    return true;
  };
}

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

module.exports = { ExitCode, endWith, labelled, printError, printOutput, redirectOutput };
