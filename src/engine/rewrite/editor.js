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
   * Like `insert`, but the text belongs to what ends there.
   * @param {number} offset
   * @param {string} text
   */
  append(offset, text) {
    this.#text.prependLeft(offset, markInsertion(text));
  }

  /**
   * Writes the semicolon of a statement that ends here without one, since a next line that could not continue `x++` or
   * `() => {}` may continue what is appended. It is an insertion of its own because an arrow function's text may end
   * just before it.
   * @param {number} offset
   */
  endStatement(offset) {
    if (this.#impliedSemicolons.delete(offset)) this.append(offset, ';');
  }

  /**
   * @param {{ start: number, end: number }} node
   * @param {string} before
   * @param {string} after
   */
  wrap(node, before, after) {
    this.insert(node.start, before);
    this.append(node.end, after);
  }

  /**
   * Makes an expression the first argument of a call.
   * @param {import('acorn').Expression} expression
   * @param {string} callee
   * @param {string[]} moreArguments As source text.
   */
  wrapInCall(expression, callee, ...moreArguments) {
    this.endStatement(expression.end);
    const [open, close] = expression.type === 'SequenceExpression' ? ['(', ')'] : ['', ''];
    this.wrap(expression, `${callee}(${open}`, `${[close, ...moreArguments].join(', ')})`);
  }

  toString() {
    return this.#text.toString();
  }
}

module.exports = { Editor };
