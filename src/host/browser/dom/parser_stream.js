'use strict';

// What jsdom's parser uses of parse5-parser-stream, without Node's streams.

const { internal } = require('./jsdom.js');

const { Parser } = internal('parse5');

class ParserStream {
  /** @param {any} options */
  constructor(options) {
    this.parser = new Parser(options);
    const { treeAdapter, tokenizer } = this.parser;
    const { adoptAttributes, onItemPush } = treeAdapter;
    // Errors in an inline script or handler are reported by their place in the file. Asking parse5 for the location of
    // every node would cost far more.
    const position = () => [tokenizer.preprocessor.line - 1, tokenizer.preprocessor.col];
    treeAdapter.onItemPush = (/** @type {any} */ element) => {
      if (element._localName === 'script') element.textStart = position();
      onItemPush.call(treeAdapter, element);
    };
    treeAdapter.adoptAttributes = (/** @type {any} */ element, /** @type {{ name: string }[]} */ attributes) => {
      if (attributes.some(({ name }) => name.startsWith('on'))) element.tagEnd = position();
      adoptAttributes.call(treeAdapter, element, attributes);
    };
  }

  /**
   * @param {'script'} _event
   * @param {(script: object, write: undefined, resume: () => void) => void} listener
   */
  on(_event, listener) {
    this.parser.scriptHandler = (/** @type {object} */ script) => listener(script, undefined, () => {});
  }

  /** @param {string} text */
  write(text) {
    this.parser.tokenizer.write(text, false);
  }

  flushCharacters() {
    this.parser.tokenizer.flushCharacters();
  }

  end() {
    this.parser.tokenizer.write('', true);
  }

  destroy() {
    this.parser.scriptHandler = null;
  }
}

module.exports = { ParserStream };
