'use strict';

// The toolchain's packages. Run by itself, this copies their licences out of conda's cache, which may be emptied later.

const fs = require('node:fs');
const path = require('node:path');

const TOOLCHAIN = fs.realpathSync(path.join(__dirname, '../.toolchain'));

const packages = fs.globSync('conda-meta/*.json', { cwd: TOOLCHAIN }).map((record) => {
  const { name, version, build, license, files, link } = require(path.join(TOOLCHAIN, record));
  const kept = path.join(TOOLCHAIN, 'share/licenses', name);
  return { name, version, build, license, files, kept, cached: path.join(link.source, 'info/licenses') };
});

/** @param {string} file a real path in the toolchain */
const packageOf = (file) => packages.find(({ files }) => files.includes(path.relative(TOOLCHAIN, file)));

/** The texts that a package came with. GCC's packages install theirs, and the others leave theirs in the cache. */
function licenceFilesOf({ files, kept, cached }) {
  const folder = [kept, cached].find(fs.existsSync);
  if (!folder) return files.filter((file) => file.startsWith('share/licenses/')).map((file) => `${TOOLCHAIN}/${file}`);
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name));
}

if (require.main === module) {
  for (const { kept, cached } of packages) if (fs.existsSync(cached)) fs.cpSync(cached, kept, { recursive: true });
}

module.exports = { TOOLCHAIN, licenceFilesOf, packageOf, packages };
