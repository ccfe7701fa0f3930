'use strict';

// A page reads the head of a response as it was written. From a damaged one it gets only what `Headers` can hold.

const assert = require('node:assert/strict');
const { parseHead } = require('../glue.js').loadGlue('host/browser/network/response_head.js');

const PIECES = ['a', 'Z', '7', ' ', '\t', ':', ';', ',', '"', '\x85', '\xa0', '\xff'];

exports.generate = (random) => {
  const end = random.pick(['\r\n', '\n']);
  const word = () => `x${random.text(5, PIECES)}y`;
  const name = () => random.pick(['Location', 'X-a', 'content-type', "!#$'"]);
  const space = () => random.text(2, [' ', '\t']);
  const head = {
    status: 200 + random.below(800),
    statusText: random.oneIn(3) ? '' : word(),
    headers: random.list(5, () => [name(), random.oneIn(5) ? '' : word()]),
  };
  const lines = head.headers.map(([key, value]) => `${key}:${space()}${value}${space()}`);
  if (random.oneIn(3)) lines.push('Set-Cookie: a=b');
  const version = random.pick(['HTTP/1.0', 'HTTP/1.1', 'HTTP/2']);
  const text = [`${version} ${head.status} ${head.statusText}`, ...lines, ''].join(end);
  return { head, text, damaged: random.damage(text, [...PIECES, '\r', '\n', '\0']) };
};

exports.examine = ({ head, text, damaged }) => {
  const headers = head.headers.map(([name, value]) => [name.toLowerCase(), value]);
  assert.deepEqual(parseHead(text), { ...head, headers });
  const read = parseHead(damaged);
  assert.ok(Number.isInteger(read.status) && typeof read.statusText === 'string');
  for (const [name, value] of read.headers) assert.equal(new Headers([[name, value]]).get(name), value);
};
