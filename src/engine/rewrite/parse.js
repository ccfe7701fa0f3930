'use strict';

const acorn = require('acorn');

/** @typedef {'script' | 'commonjs' | 'module' | 'eval'} SourceKind */

/** @type {Record<SourceKind, Partial<acorn.Options>>} */
const OPTIONS = {
  script: { sourceType: 'script' },
  commonjs: { sourceType: 'commonjs' },
  module: { sourceType: 'module' },
  // A direct eval may use the new.target, super and private names of the code around it.
  eval: { sourceType: 'commonjs', allowSuperOutsideMethod: true, checkPrivateFields: false },
};

/** The methods that acorn's plugins override are missing from its types. @type {any} */
const ExtensibleParser = acorn.Parser;

// V8 checks the rewritten code anyway, so this parser may accept too much, but must not give up where V8 would not.
class TolerantParser extends ExtensibleParser {
  // The search for duplicate declarations is quadratic in the size of a scope.
  declareName() {}
  checkLocalExport() {}

  get allowDirectSuper() {
    return true;
  }

  /** @param {unknown[]} args */
  buildBinary(...args) {
    this.isTailCall = true;
    return super.buildBinary(...args);
  }

  /**
   * acorn follows each buildBinary with a tail call to this method, which overflows the stack on a long `a + b + ...`.
   * That call returns at once here, and the loop takes its place.
   * @param {acorn.Node} left
   * @param {unknown[]} rest
   */
  parseExprOp(left, ...rest) {
    if (this.isTailCall) {
      this.isTailCall = false;
      return left;
    }
    for (let chain = left; ; ) {
      const longer = super.parseExprOp(chain, ...rest);
      if (longer === chain) return chain;
      chain = longer;
    }
  }
}

/**
 * @param {string} source
 * @param {SourceKind} kind
 * @returns {{ program: acorn.Program, impliedSemicolons: Set<number> } | undefined} Nothing if it does not parse.
 */
function parse(source, kind) {
  /** @type {Set<number>} */
  const impliedSemicolons = new Set();
  try {
    const program = TolerantParser.parse(source, {
      ...OPTIONS[kind],
      ecmaVersion: 'latest',
      onInsertedSemicolon: (/** @type {number} */ offset) => impliedSemicolons.add(offset),
    });
    return { program, impliedSemicolons };
  } catch (error) {
    if (/** @type {Error} */ (error).name === 'SyntaxError') return undefined;
    throw error;
  }
}

module.exports = { parse };
