'use strict';

const { MagicString } = require('magic-string');
const { markInsertion } = require('./insertions.js');

/** What a pass may do to a source: add text within a line. Edits to a node must precede edits to its children. */
class Editor {
  #text;
  #impliedSemicolons;

  /**
   * @param {string} source
   * @param {Set<number>} impliedSemicolons Offsets at which a statement ends without one.
   */
  constructor(source, impliedSemicolons) {
    this.#text = new MagicString(source);
    this.#impliedSemicolons = impliedSemicolons;
  }

  /**
   * @param {number} offset A boundary between tokens.
   * @param {string} text
   */
  insert(offset, text) {
    this.#text.appendRight(offset, markInsertion(text));
  }

  /**
   * @param {import('acorn').Node} node
   * @param {string} before
   * @param {string} after
   */
  wrap(node, before, after) {
    this.insert(node.start, before);
    this.#text.prependLeft(node.end, markInsertion(after));
  }

  /**
   * Makes an expression the first argument of a call.
   * @param {import('acorn').Expression} expression
   * @param {string} callee
   * @param {string[]} moreArguments As source text.
   */
  wrapInCall(expression, callee, ...moreArguments) {
    // A next line that could not continue `x++` or `() => {}` can continue a call. The semicolon is an insertion of
    // its own because an arrow function's text may end just before it.
    if (this.#impliedSemicolons.delete(expression.end)) this.#text.prependLeft(expression.end, markInsertion(';'));
    const [open, close] = expression.type === 'SequenceExpression' ? ['(', ')'] : ['', ''];
    this.wrap(expression, `${callee}(${open}`, `${[close, ...moreArguments].join(', ')})`);
  }

  toString() {
    return this.#text.toString();
  }
}

module.exports = { Editor };
