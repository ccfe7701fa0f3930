'use strict';

// Errors in source that never ran. Their stacks show only the loader, so their locations are kept beside them.

const { hooks } = require('../../../engine/hooks');
const { isNativeError } = require('../../../engine/values.native');
const { privateSymbols } = require('../realm/symbols.js');

/** @type {WeakMap<object, import('../../../engine/hooks').SourceLocation>} */
const sourceErrorLocations = new WeakMap();

hooks.sourceError = (error, location) => {
  if (isNativeError(error)) sourceErrorLocations.set(Object(error), location);
};

/**
 * Puts the faulty line at the head of the stack, for a program that catches the error.
 * @param {any} error
 */
function withSourceInStack(error) {
  const location = sourceErrorLocations.get(error);
  if (location === undefined || error[privateSymbols.decorated_private_symbol]) return error;
  Reflect.set(error, 'stack', `${require('./source_excerpt.js').pointAtAsNodeDoes(location)}\n${error.stack}`);
  error[privateSymbols.decorated_private_symbol] = true;
  return error;
}

/**
 * Leaves the same text where Node's loader looks for it.
 * @param {any} error
 */
function withSourceForLoader(error) {
  const location = sourceErrorLocations.get(error);
  if (location)
    error[privateSymbols.arrow_message_private_symbol] = require('./source_excerpt.js').pointAtAsNodeDoes(location);
  return error;
}

module.exports = { sourceErrorLocations, withSourceForLoader, withSourceInStack };
