'use strict';

// install_libraries.js PROGRAM PREFIX: installs what the program loads from the toolchain, and the licences of it all.

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { TOOLCHAIN } = require('./conda_packages.js');
const { writeNotices } = require('./write_notices.js');

// src/world/http/curl_client.cc opens these two while the program runs.
const CURL = 'lib/libcurl.so.4';
const CERTIFICATES = 'ssl/cacert.pem';

/** The toolchain's libraries that the files need, by the names that the loader asks for. */
function librariesOf(...files) {
  const listing = execFileSync('ldd', files, { encoding: 'utf8', env: { PATH: process.env.PATH } });
  return [...listing.matchAll(/^\t(\S+) => (.+) \(0x/gm)]
    .filter(([, , file]) => fs.realpathSync(file).startsWith(`${TOOLCHAIN}/`))
    .map(([, name]) => `lib/${name}`);
}

/**
 * Conda writes the toolchain's path into libraries, and OpenSSL and Kerberos read settings and plug-ins from there.
 * On another machine that folder could be anyone's.
 * @param {Buffer} bytes
 */
function withoutToolchainPath(bytes) {
  const nowhere = '/nonexistent'.padEnd(Buffer.byteLength(TOOLCHAIN), '/');
  for (let at = bytes.indexOf(TOOLCHAIN); at >= 0; at = bytes.indexOf(TOOLCHAIN, at + 1)) bytes.write(nowhere, at);
  return bytes;
}

const [program, prefix] = process.argv.slice(2);
const names = [...new Set([CURL, CERTIFICATES, ...librariesOf(program, path.join(TOOLCHAIN, CURL))])];
const sources = names.map((name) => fs.realpathSync(path.join(TOOLCHAIN, name)));
const home = path.join(prefix, 'lib/gyre');

// Writing over a library would crash a gyre that is running. No link is made, since an npm package cannot hold one.
fs.rmSync(home, { recursive: true, force: true });
for (const [index, name] of names.entries()) {
  fs.mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
  fs.writeFileSync(path.join(home, name), withoutToolchainPath(fs.readFileSync(sources[index])));
}
fs.mkdirSync(path.join(prefix, 'share/doc/gyre'), { recursive: true });
writeNotices(path.join(prefix, 'share/doc/gyre/NOTICES.txt'), sources);
