'use strict';

const { findExports } = require('./commonjs_lexer.native');

/** @param {string | undefined} source */
exports.parse = (source) => {
  const [names, reexports] = findExports(source ?? '');
  return [new Set(names), reexports];
};
