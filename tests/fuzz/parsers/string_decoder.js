'use strict';

// Bytes that arrive in pieces decode to the same text as on Node.

const { StringDecoder } = require('node:string_decoder');

const BYTES = [0x00, 0x41, 0x80, 0xa0, 0xbf, 0xc0, 0xc3, 0xd8, 0xdc, 0xe0, 0xe2, 0xed, 0xf0, 0xf4, 0xf8, 0xff];

exports.isCompared = true;

exports.generate = (random) => {
  const encoding = random.pick(['utf8', 'utf8', 'utf16le', 'base64', 'base64url', 'hex', 'latin1', 'ascii']);
  const character = () => [...Buffer.from(random.pick(['a', 'é', '字', '😀']), random.pick(['utf8', 'utf16le']))];
  const bytes = random.list(8, () => (random.oneIn(2) ? random.pick(BYTES) : character())).flat();
  return { encoding, pieces: random.cut(bytes) };
};

exports.examine = ({ encoding, pieces }) => {
  const decoder = new StringDecoder(encoding);
  return pieces.map((piece) => decoder.write(Buffer.from(piece))).join('') + decoder.end();
};
