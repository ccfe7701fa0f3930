'use strict';

// write_notices.js OUTPUT: gathers the licence texts of the code that is built into gyre.

const fs = require('node:fs');
const path = require('node:path');

const ROOT = path.join(__dirname, '..');
// The Makefile keeps these when it creates the toolchain.
const TOOLCHAIN_FOLDERS = ['nodejs', 'cli11', 'nlohmann_json'].map((name) => `.toolchain/share/licenses/${name}`);

const npmPackages = Object.entries(require('../package-lock.json').packages).filter(
  ([folder, { dev }]) => folder && !dev,
);

function noticeOf(folder, declared) {
  const files = fs.readdirSync(path.join(ROOT, folder)).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name));
  const texts = files.map((name) => fs.readFileSync(path.join(ROOT, folder, name), 'utf8').trim());
  const name = folder.replace(/^.*(node_modules|licenses)\//, '');
  return `==== ${name} ====\n\n${texts.join('\n\n') || `Licence: ${declared}. The package holds no licence file.`}\n`;
}

const notices = [
  ...TOOLCHAIN_FOLDERS.map((folder) => noticeOf(folder)),
  ...npmPackages.map(([folder, { license }]) => noticeOf(folder, license)),
];
fs.writeFileSync(process.argv[2], notices.join('\n'));
