'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { it } = require('node:test');
const { en } = require('../../viewer/text/en.ts');
const { notesZh } = require('../../viewer/text/notes_zh.ts');
const { Speaker } = require('../../viewer/text/speaker.ts');
const { zh } = require('../../viewer/text/zh.ts');

const blanksOf = (texts) =>
  Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, [...new Set(text.match(/\{\w+\}/g))].sort()]));

it('has each phrase in Chinese, with the same blanks', () => {
  assert.deepEqual(blanksOf(zh), blanksOf(en));
});

it('has each note of a trace in Chinese, with the same blanks', () => {
  const source = fs.readFileSync(path.join(__dirname, '../../src/trace/notes.cc'), 'utf8');
  const notes = [...source.matchAll(/\{"([\w-]+)",((?:\s*"(?:\\.|[^"\\])*")+)\}/g)].map(([, code, text]) => [
    code,
    text,
  ]);
  assert.deepEqual(blanksOf(notesZh), blanksOf(Object.fromEntries(notes)));
});

it('makes a sentence of a note, in English if its code is unknown', () => {
  const late = { code: 'late-behind', params: { ms: 1200, other: '{ms}' }, text: '1200 ms late' };
  assert.equal(new Speaker('zh').note(late), '晚了 1,200 毫秒，因为 {ms} 正在执行。');
  assert.equal(new Speaker('zh').note({ code: 'constructor', text: 'of a later version' }), 'Of a later version.');
  assert.equal(new Speaker('en').note({ code: 'a', params: { job: 'then' }, text: 'then ran' }), 'then ran.');
});
