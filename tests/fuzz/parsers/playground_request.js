'use strict';

// The playground refuses a request, or makes of it plain file names and a command line that it can start.

const assert = require('node:assert/strict');
const path = require('node:path');
const { Refused } = require('../../../viewer/server/refusal.ts');
const { readJob } = require('../../../viewer/server/request.ts');
const { joinWords, splitWords } = require('../../../viewer/words.ts');

const PIECES = ['a', '.js', '..', '/', ' ', '-', "'", '"', '\\', '\n', '\0', '页', '𠀀'.repeat(30), '\ud800', '='];
const OPTIONS = ['--click', '--type', '--tab', '--for', '--legacy-await', '--real-files', '-o', 'a.js', 'button'];

exports.generate = (random) => {
  const odd = (value) => (random.oneIn(12) ? random.pick([null, 1, [], [value], {}, { toString: 0 }, '']) : value);
  const text = () => random.text(4, PIECES);
  const words = random.list(3, () => (random.oneIn(4) ? text() : random.pick(OPTIONS)));
  const file = () => odd({ name: odd(random.oneIn(3) ? text() : `${random.pick('abc')}.js`), text: odd(text()) });
  const body = JSON.stringify({
    files: odd([file(), ...random.list(1, file)]),
    host: odd(random.pick(['node', 'browser'])),
    live: odd(random.oneIn(2)),
    options: odd(random.oneIn(6) ? text() : joinWords(words)),
    schedule: random.oneIn(3) ? odd(random.pick(['g10', text()])) : undefined,
  });
  return { words, pieces: random.cut(random.oneIn(6) ? random.damage(body, PIECES) : body) };
};

exports.examine = async ({ words, pieces }) => {
  assert.deepEqual(splitWords(joinWords(words)), words);
  const job = await readJob('explain', { iterator: () => pieces.map((piece) => Buffer.from(piece)) }).catch((error) => {
    if (!(error instanceof Refused)) throw error;
  });
  if (!job) return;
  for (const { name } of job.files) {
    assert.equal(path.dirname(path.join('/folder', name)), '/folder');
    assert.ok(Buffer.byteLength(name) <= 255 && !name.includes('\0'));
  }
  job.options.forEach((word, index) => {
    assert.ok(!word.includes('\0'));
    const isValue = /^--(click|type|for)$/.test(job.options[index - 1]) || job.options[index - 2] === '--type';
    assert.ok(isValue || !['--real-files', '-o'].includes(word));
  });
};
