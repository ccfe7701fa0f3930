'use strict';

// Small writes are gathered in one buffer, which saves an allocation for each and lets them go in one system call.

const { encode } = require('../../common/bytes.native');
const encodings = require('../../common/encodings.js');

const SIZE = 65536;
const LARGEST_COPIED_VIEW = 16384;
const LARGEST_CHARACTER = 3;
const LONGEST_TEXT_FOR_A_LOOP = 32;

const assembled = new Uint8Array(SIZE);

/**
 * @param {string} text
 * @param {number} start
 * @param {number} encoding
 * @returns {number} where the text ends
 */
function appendText(text, start, encoding) {
  let copied = 0;
  if (text.length <= LONGEST_TEXT_FOR_A_LOOP) {
    for (let code; copied < text.length; copied++) {
      code = text.charCodeAt(copied);
      if (code > 0x7f) break;
      assembled[start + copied] = code;
    }
  }
  return start + (copied === text.length ? copied : encode(text, assembled, start, SIZE, encoding));
}

/**
 * @param {(string | Uint8Array)[]} chunks each followed by its encoding
 * @returns {number} the size, or -1 if the chunks are too large or in a rare encoding
 */
function assemble(chunks) {
  let size = 0;
  for (let index = 0; index < chunks.length; index += 2) {
    const chunk = chunks[index];
    if (typeof chunk === 'string') {
      const name = chunks[index + 1];
      const isUtf8 = name === 'utf8';
      if ((!isUtf8 && name !== 'latin1') || size + chunk.length * LARGEST_CHARACTER > SIZE) return -1;
      size = appendText(chunk, size, isUtf8 ? encodings.utf8 : encodings.latin1);
    } else {
      if (chunk.length > LARGEST_COPIED_VIEW || size + chunk.length > SIZE) return -1;
      if (chunk.length > 0) assembled.set(chunk, size);
      size += chunk.length;
    }
  }
  return size;
}

module.exports = { assemble, assembled };
