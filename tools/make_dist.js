'use strict';

// make_dist.js BUILD OUTPUT: packs an installed tree as a tarball, and as an npm package.

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { name, version, description } = require('../package.json');

const [build, output] = process.argv.slice(2).map((folder) => path.resolve(folder));
const treeName = `${name}-${version}-linux-x64`;
const tree = path.join(output, treeName);
const { DESTDIR, ...env } = process.env;
const run = (program, ...args) => execFileSync(program, args, { cwd: output, env, stdio: ['ignore', 'ignore', 2] });

fs.rmSync(tree, { recursive: true, force: true });
fs.mkdirSync(output, { recursive: true });
run('cmake', '--install', build, '--prefix', tree);
run('tar', '--create', '--gzip', '--sort=name', '--owner=0', '--group=0', `--file=${treeName}.tar.gz`, treeName);

// The command is the program itself, so no Node starts before it.
const platform = { os: ['linux'], cpu: ['x64'], libc: ['glibc'] };
const manifest = { name, version, description, private: true, bin: { gyre: 'bin/gyre' }, ...platform };
fs.writeFileSync(path.join(tree, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
fs.copyFileSync(path.join(__dirname, '../README.md'), path.join(tree, 'README.md'));
run('npm', 'pack', '--offline', '--loglevel=error', tree);
fs.rmSync(tree, { recursive: true });

for (const file of [`${treeName}.tar.gz`, `${name}-${version}.tgz`]) console.log(path.join(process.argv[3], file));
