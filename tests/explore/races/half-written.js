// A reader finds a file between its truncation and its new content.
// Control: the content is written beside the file and renamed into place.
'use strict';
const fs = require('fs');
const os = require('os');
const path = require('path');

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'race-'));
process.on('exit', () => fs.rmSync(dir, { recursive: true, force: true }));
const file = path.join(dir, 'settings.json');
fs.writeFileSync(file, '{"theme":"light"}');

if (process.env.CONTROL === '1') fs.writeFile(`${file}.new`, '{"theme":"dark"}', () => fs.renameSync(`${file}.new`, file));
else fs.writeFile(file, '{"theme":"dark"}', () => {});

setTimeout(() => {
  if (fs.readFileSync(file, 'utf8') !== '') return;
  console.log('RACE: the settings were empty');
  process.exitCode = 42;
}, 20);
