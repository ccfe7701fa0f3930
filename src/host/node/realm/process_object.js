'use strict';

// The bare `process`, which Node's bootstrap scripts then fill.

const { exitState } = require('../process/exit_state.js');
const { processFields } = require('./facts.generated');
const { privateSymbols } = require('./symbols.js');

/** @type {any} */
const process = Object.create({ constructor: function process() {} });
Object.defineProperty(Object.getPrototypeOf(process), 'constructor', { enumerable: false });
process.constructor.prototype = Object.getPrototypeOf(process);
Object.assign(process, processFields, {
  title: 'gyre',
  env: {},
  argv: [],
  execArgv: [],
  pid: 0,
  ppid: 0,
  execPath: '',
});
process[privateSymbols.exit_info_private_symbol] = exitState;

module.exports = { process };
