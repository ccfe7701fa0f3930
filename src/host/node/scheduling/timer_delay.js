'use strict';

const { process } = require('../realm/process_object.js');
const { settings } = require('../process/settings.js');
const { ERR_OUT_OF_RANGE } = require('internal/errors').codes;
const { validateNumber } = require('internal/validators');

const TIMEOUT_MAX = 2 ** 31 - 1;

const warnedOf = new Set();

/**
 * Source: lib/internal/timers.js, Timeout.
 * @param {any} requested
 */
function timerDelay(requested) {
  if (requested === undefined) return 1;
  const delay = requested * 1;
  // A whole number is stored unboxed only if the engine knows it for one.
  if (delay >= 1 && delay <= TIMEOUT_MAX) return (delay | 0) === delay ? delay | 0 : delay;
  if (!(delay >= 0 && delay < 1)) warnOfDelay(delay);
  return 1;
}

/** @param {number} delay */
function warnOfDelay(delay) {
  const outcome = '\nTimeout duration was set to 1.';
  if (delay > TIMEOUT_MAX) {
    process.emitWarning(`${delay} does not fit into a 32-bit signed integer.${outcome}`, 'TimeoutOverflowWarning');
    return;
  }
  const [fault, type] = delay < 0 ? ['a negative', 'TimeoutNegativeWarning'] : ['not a', 'TimeoutNaNWarning'];
  if (settings.isNode10 || warnedOf.has(type)) return;
  warnedOf.add(type);
  process.emitWarning(`${delay} is ${fault} number.${outcome}`, type);
}

/**
 * The stricter check that the library applies to socket timeouts.
 * @param {number} duration
 * @param {string} name
 */
function getTimerDuration(duration, name) {
  validateNumber(duration, name);
  if (!(duration >= 0 && duration < Infinity))
    throw new ERR_OUT_OF_RANGE(name, 'a non-negative finite number', duration);
  if (duration <= TIMEOUT_MAX) return duration;
  const message = `${duration} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${TIMEOUT_MAX}.`;
  process.emitWarning(message, 'TimeoutOverflowWarning');
  return TIMEOUT_MAX;
}

module.exports = { TIMEOUT_MAX, getTimerDuration, timerDelay };
