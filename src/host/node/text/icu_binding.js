'use strict';

const { columnWidth, decodeWith, openDecoder } = require('../../common/unicode.native');
const { checkedBytes, invalidData } = require('./decoder_input.js');

// The flags of lib/internal/encoding.js.
const FLUSH = 1;
const FATAL = 2;
const KEEP_BYTE_ORDER_MARK = 4;

const ILLEGAL_ARGUMENT = 1;
/** @type {Record<string, RegExp | undefined>} what each encoding of `buffer.transcode` cannot hold */
const UNREPRESENTABLE = { ascii: /[^\0-\x7f]/gu, latin1: /[^\0-\xff]/gu, utf8: /(?!)/g, utf16le: /(?!)/g };

/** @typedef {{ decoder: object, dropsMark: boolean, isAtStart: boolean }} Converter */

module.exports = {
  /** @param {string} text */
  getStringWidth(text) {
    let width = 0;
    for (const character of text) width += columnWidth(character.codePointAt(0) ?? 0);
    return width;
  },

  /** @type {(encoding: string, flags: number) => Converter | undefined} */
  getConverter(encoding, flags) {
    const decoder = openDecoder(encoding, (flags & FATAL) !== 0);
    return (
      decoder && { decoder, dropsMark: encoding.startsWith('utf-') && !(flags & KEEP_BYTE_ORDER_MARK), isAtStart: true }
    );
  },

  /** @type {(converter: Converter, input: unknown, flags: number, encoding: string) => string} */
  decode(converter, input, flags, encoding) {
    const text = decodeWith(converter.decoder, checkedBytes(input), (flags & FLUSH) !== 0);
    const { isAtStart } = converter;
    converter.isAtStart = text === undefined || (flags & FLUSH) !== 0 || (isAtStart && text === '');
    if (text === undefined) throw invalidData(encoding);
    return isAtStart && converter.dropsMark && text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
  },

  /** @type {(source: Uint8Array, from: string, to: string) => Uint8Array | number} */
  transcode(source, from, to) {
    const lost = UNREPRESENTABLE[to];
    if (lost === undefined || UNREPRESENTABLE[from] === undefined) return ILLEGAL_ARGUMENT;
    const { Buffer } = require('buffer');
    return Buffer.from(Buffer.from(source).toString(from).replace(lost, '?'), to);
  },

  icuErrName: () => 'U_ILLEGAL_ARGUMENT_ERROR',
};
