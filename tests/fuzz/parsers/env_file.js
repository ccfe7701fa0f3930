'use strict';

// A well-formed .env file is read as Node reads it, with or without a byte order mark. Any other gives sound names.

const assert = require('node:assert/strict');
const util = require('node:util');
const { parseEnv } = require('../glue.js').loadGlue('host/node/text/parse_env.js');

const PIECES = [
  'a',
  'B_1',
  ' ',
  '\t',
  '=',
  '\\n',
  '\\',
  '$X',
  'é',
  '变量',
  '\u00a0',
  '\u2028',
  '#',
  '"',
  "'",
  '`',
  '\n',
];

function line(random) {
  const without = (...banned) => PIECES.filter((piece) => !banned.includes(piece));
  if (random.oneIn(6)) return random.pick(['', `#${random.text(5, without('\n'))}`, 'no assignment']);
  const quote = random.pick(['', '"', "'", '`']);
  const value = quote ? quote + random.text(6, without(quote)) + quote : `x${random.text(6, without('\n'))}`;
  const name = random.pick(['A', 'b.c', 'NAME_2', '名', 'constructor']);
  // Node keeps "export" in the name of a variable with no value.
  if (random.oneIn(8)) return `${name}=`;
  const start = random.pick(['', 'export ', '  ']) + name + random.pick(['=', ' = ', '=\t']);
  return start + value + random.pick(['', ' ', ' # a=b']);
}

exports.generate = (random) => {
  const text = random.list(6, () => line(random)).join(random.pick(['\n', '\r\n']));
  return { text, damaged: random.damage(text, PIECES) };
};

exports.examine = ({ text, damaged }) => {
  const expected = { ...util.parseEnv(text) };
  assert.deepEqual({ ...parseEnv(text) }, expected);
  assert.deepEqual({ ...parseEnv(`\ufeff${text}`) }, expected);
  for (const [name, value] of Object.entries(parseEnv(damaged))) {
    assert.match(name, /^[^=\n]+$/);
    assert.equal(typeof value, 'string');
  }
};
