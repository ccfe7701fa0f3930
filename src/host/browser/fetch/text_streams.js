'use strict';

// https://encoding.spec.whatwg.org/#interface-textdecoderstream and #interface-textencoderstream

const services = require('./services');

/** @type {any} */
const { TransformStream } = require('web-streams-polyfill');

class ConvertingStream {
  #stream;

  /** @param {(chunk: any, isEnd: boolean) => { length: number }} convert */
  constructor(convert) {
    /** @type {(output: { length: number }, controller: any) => void} */
    const pass = (output, controller) => output.length > 0 && controller.enqueue(output);
    this.#stream = new TransformStream({
      transform: (/** @type {unknown} */ chunk, /** @type {unknown} */ controller) =>
        pass(convert(chunk, false), controller),
      flush: (/** @type {unknown} */ controller) => pass(convert(undefined, true), controller),
    });
  }

  get readable() {
    return this.#stream.readable;
  }

  get writable() {
    return this.#stream.writable;
  }
}

class TextDecoderStream extends ConvertingStream {
  /**
   * @param {string} [label]
   * @param {object} [options]
   */
  constructor(label, options) {
    const decoder = new (services.interfaceNamed('TextDecoder'))(label, options);
    super((chunk, isEnd) => decoder.decode(chunk, { stream: !isEnd }));
    this.encoding = decoder.encoding;
    this.fatal = decoder.fatal;
    this.ignoreBOM = decoder.ignoreBOM;
  }
}

class TextEncoderStream extends ConvertingStream {
  encoding = 'utf-8';

  constructor() {
    const encoder = new (services.interfaceNamed('TextEncoder'))();
    // The first half of a surrogate pair waits for the next chunk.
    let held = '';
    super((chunk, isEnd) => {
      const text = isEnd ? held : `${held}${chunk}`;
      held = !isEnd && /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
      return encoder.encode(text.slice(0, text.length - held.length));
    });
  }
}

module.exports = { TextDecoderStream, TextEncoderStream };
