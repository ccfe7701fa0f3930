'use strict';

// pack_library.js OUTPUT: gathers all the JavaScript that gyre runs into one archive (see src/engine/archive.h).
// Run it on the pinned Node with --expose-internals, since Node's own library is part of it.

const fs = require('node:fs');
const path = require('node:path');
const esbuild = require('esbuild');
const { bundleJsdom } = require('./bundle_jsdom.js');
const { renameWindowState } = require('./jsdom_edits.js');
const { facts, librarySources, shapes } = require('./node_facts.js');

const ROOT = path.join(__dirname, '..');
const SOURCE = path.join(ROOT, 'src');
const PREFIX = 'internal/gyre/';
// jsdom has a bundle of its own, and the viewer's packages are in the viewer's.
const PACKAGES = Object.keys(require('../package.json').dependencies).filter(
  (name) => !/^(jsdom$|preact$|@codemirror\/|@lezer\/)/.test(name),
);

/** @type {[prefix: string, parameters: string][]} the first match applies */
const PARAMETERS = [
  [PREFIX, 'exports, require, module'],
  ['internal/bootstrap/realm', 'process, getLinkedBinding, getInternalBinding, primordials'],
  ['internal/per_context/', 'exports, primordials, privateSymbols, perIsolateSymbols'],
  ['internal/bootstrap/', 'process, require, internalBinding, primordials'],
  ['internal/main/', 'process, require, internalBinding, primordials'],
  ['', 'exports, require, module, process, internalBinding, primordials'],
];

/**
 * ASCII, so that V8 can read the text in place. No line moves.
 * @param {string} id
 * @param {string} source
 */
function asFunction(id, source) {
  const parameters = PARAMETERS.find(([prefix]) => id.startsWith(prefix))?.[1];
  const ascii = source.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `(function (${parameters}) {${ascii}\n})`;
}

function ownSources() {
  return fs.globSync('**/*.js', { cwd: SOURCE }).map((file) => {
    const absolute = (/** @type {string} */ specifier) =>
      path.join('/', path.dirname(file), specifier).replace(/\.js$/, '');
    const written = fs.readFileSync(path.join(SOURCE, file), 'utf8');
    const source = file.startsWith('host/browser/') ? renameWindowState(written) : written;
    return [
      PREFIX + file.slice(0, -'.js'.length),
      source.replace(/require\('(\.[^']+)'\)/g, (_, specifier) => `require('${absolute(specifier)}')`),
    ];
  });
}

function packageSources() {
  return PACKAGES.map((name) => {
    const { outputFiles } = esbuild.buildSync({
      entryPoints: [name],
      absWorkingDir: ROOT,
      bundle: true,
      format: 'cjs',
      write: false,
    });
    return [`${PREFIX}npm/${name}`, outputFiles[0].text];
  });
}

function generatedSources() {
  const roots = { certificates: require('node:tls').rootCertificates };
  return Object.entries({ 'realm/facts': facts(), 'realm/shapes': shapes(), 'tls/roots': roots }).map(
    ([name, data]) => [`${PREFIX}host/node/${name}.generated`, `module.exports = ${JSON.stringify(data, null, 1)};`],
  );
}

/** @param {string[][]} entries names with their ASCII data */
function archive(entries) {
  entries.sort(([left], [right]) => (left < right ? -1 : 1));
  const index = new Uint32Array(1 + 4 * entries.length);
  index[0] = entries.length;
  let offset = index.byteLength;
  entries.flat().forEach((text, position) => {
    index.set([offset, text.length], 1 + 2 * position);
    offset += text.length;
  });
  return Buffer.concat([new Uint8Array(index.buffer), Buffer.from(entries.flat().join(''), 'latin1')]);
}

bundleJsdom().then((jsdom) => {
  const sources = [...Object.entries(librarySources()), ...ownSources(), ...packageSources(), ...generatedSources()];
  sources.push([`${PREFIX}host/browser/dom/jsdom.bundle`, renameWindowState(jsdom)]);
  fs.writeFileSync(process.argv[2], archive(sources.map(([id, source]) => [`source:${id}`, asFunction(id, source)])));
});
