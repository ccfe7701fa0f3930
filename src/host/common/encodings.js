'use strict';

// The values of `enum encoding` in node.h.
module.exports = Object.freeze({
  ascii: 0,
  utf8: 1,
  base64: 2,
  utf16le: 3,
  latin1: 4,
  hex: 5,
  buffer: 6,
  base64url: 7,
});
