'use strict';

// https://console.spec.whatwg.org/. Only log, info and debug go to standard output.

const { withSitePaths } = require('../network/local.js');
const { readClock } = require('../scheduling/page_scheduler.native');
const { formatArguments, formatValue } = require('./format.js');
const { printError, printOutput } = require('./output.js');

/** @typedef {(...args: any[]) => void} Method */

/** @type {Method} */
const log = (...args) => printOutput(formatArguments(args));
/** @type {Method} */
const warn = (...args) => printError(formatArguments(args));

/** @param {import('./realm.js').Realm} realm */
function installConsole({ window }) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} */
  const timers = new Map();

  /** @type {Method} */
  function timeLog(label = 'default', ...args) {
    const start = timers.get(`${label}`);
    if (start === undefined) warn(`Timer '${label}' does not exist`);
    else warn('%s', `${label}: ${(readClock() - start).toFixed(3)} ms`, ...args);
  }

  /** @type {Record<string, Method>} */
  const methods = {
    ...Object.fromEntries(['log', 'info', 'debug'].map((name) => [name, log])),
    ...Object.fromEntries(['warn', 'error', 'dirxml', 'group', 'groupCollapsed'].map((name) => [name, warn])),
    dir: (value) => printError(formatValue(value)),
    table: (value) => printError(formatValue(value)),
    assert(condition, ...args) {
      if (!condition) printError(args.length > 0 ? `Assertion failed: ${formatArguments(args)}` : 'Assertion failed');
    },
    trace(...args) {
      const frames = withSitePaths(`${new Error().stack}`).split('\n').slice(1);
      printError([formatArguments(args) || 'console.trace', ...frames].join('\n'));
    },
    count(label = 'default') {
      counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
      printError(`${label}: ${counts.get(`${label}`)}`);
    },
    countReset: (label = 'default') => void counts.delete(`${label}`),
    time: (label = 'default') => void timers.set(`${label}`, readClock()),
    timeLog,
    timeEnd(label = 'default') {
      timeLog(label);
      timers.delete(`${label}`);
    },
  };
  for (const name of ['clear', 'groupEnd', 'profile', 'profileEnd', 'timeStamp']) methods[name] = () => {};
  Object.assign(window.console, methods);
}

module.exports = { installConsole };
