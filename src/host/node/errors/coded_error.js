'use strict';

/**
 * An error like those that Node's native code throws: a plain one with a `code`.
 * @param {ErrorConstructor | TypeErrorConstructor | RangeErrorConstructor} Type
 * @param {string} code
 * @param {string} message
 */
function codedError(Type, code, message) {
  const error = Object.assign(new Type(message), { code });
  Error.captureStackTrace(error, codedError);
  return error;
}

module.exports = { codedError };
