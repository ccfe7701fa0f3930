'use strict';

// File names in the encoding that a call asked for.

/** @param {string | null | undefined} encoding */
const isUtf8 = (encoding) => !encoding || encoding === 'utf8' || encoding === 'utf-8';

/**
 * @param {string} name from a native that was given `isUtf8(encoding)`
 * @param {string | null | undefined} encoding
 */
function inEncoding(name, encoding) {
  if (isUtf8(encoding)) return name;
  const bytes = require('buffer').Buffer.from(name, 'latin1');
  return encoding === 'buffer' ? bytes : bytes.toString(encoding);
}

module.exports = { inEncoding, isUtf8 };
