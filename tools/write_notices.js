'use strict';

// write_notices.js OUTPUT: gathers the licence texts of the code that is built into gyre.

const fs = require('node:fs');
const path = require('node:path');
const { licenceFilesOf, packageOf, packages } = require('./conda_packages.js');

const ROOT = path.join(__dirname, '..');
const BUILT_IN = ['nodejs', 'cli11', 'nlohmann_json'];

function notice(title, declared, files) {
  const texts = files.map((file) => fs.readFileSync(file, 'utf8').trim());
  return `==== ${title} ====\n\nLicence: ${declared}\n\n${texts.join('\n\n') || 'The package holds no licence file.'}\n`;
}

function noticeOfCondaPackage(found) {
  const { name, version, build, license } = found;
  return notice(`${name} ${version} (conda-forge build ${build})`, license, licenceFilesOf(found));
}

function noticeOfNpmPackage([folder, { license }]) {
  const names = fs.readdirSync(path.join(ROOT, folder)).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name));
  const files = names.map((name) => path.join(ROOT, folder, name));
  return notice(folder.replace(/^.*node_modules\//, ''), license ?? 'see below', files);
}

/** @param {string[]} shipped files of the toolchain that go with the program */
function writeNotices(output, shipped) {
  const fromConda = new Set([...packages.filter(({ name }) => BUILT_IN.includes(name)), ...shipped.map(packageOf)]);
  const fromNpm = Object.entries(require('../package-lock.json').packages).filter(
    ([folder, { dev }]) => folder && !dev,
  );
  fs.writeFileSync(
    output,
    [...[...fromConda].map(noticeOfCondaPackage), ...fromNpm.map(noticeOfNpmPackage)].join('\n'),
  );
}

if (require.main === module) writeNotices(process.argv[2], []);

module.exports = { writeNotices };
