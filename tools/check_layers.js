'use strict';

// check_layers.js: fails if a file under src/ includes or requires what its layer may not. See docs/architecture.md.

const fs = require('node:fs');
const path = require('node:path');

const SOURCE = path.join(__dirname, '../src');
// A host sees the world's interfaces, and never one of the two worlds.
const FOR_HOSTS = 'loop/|engine/|host/common/|world/(?!live/|simulated/)';

/** @type {[layer: string, mayUse: RegExp][]} the first match applies */
const LAYERS = [
  ['loop/', /^loop\//],
  ['world/', /^(loop|world)\//],
  ['engine/', /^(loop|engine)\//],
  ['explore/', /^(loop|explore)\//],
  ['trace/', /^(loop\/|trace\/|engine\/(probes|convert)\.h)/],
  ['host/common/', new RegExp(`^(${FOR_HOSTS})`)],
  ['host/node/', new RegExp(`^(${FOR_HOSTS}|host/node/)`)],
  ['host/browser/', new RegExp(`^(${FOR_HOSTS}|host/browser/)`)],
  ['host/', new RegExp(`^(${FOR_HOSTS}|host/)`)],
  ['cli/', /./],
];
// Standard headers have no extension.
const NOT_FOR_THE_LOOP = /^#include <(.*\.h(?:pp)?)>/gm;

/** @param {string} file */
function faultsOf(file) {
  const text = fs.readFileSync(path.join(SOURCE, file), 'utf8');
  const mayUse = LAYERS.find(([layer]) => file.startsWith(layer))?.[1];
  if (mayUse === undefined) return [`src/${file} is in no layer`];
  const used = [
    ...text.matchAll(/^#include "(.*)"/gm).map(([, header]) => header),
    ...text.matchAll(/require\('(\.[^']*)'\)/g).map(([, specifier]) => path.join(path.dirname(file), specifier)),
    ...(file.startsWith('loop/') ? text.matchAll(NOT_FOR_THE_LOOP).map(([, header]) => header) : []),
  ];
  return used.filter((name) => !mayUse.test(name)).map((name) => `src/${file} may not use ${name}`);
}

const faults = fs.globSync('**/*.{cc,h,js}', { cwd: SOURCE }).flatMap(faultsOf);
for (const fault of faults) console.error(fault);
process.exitCode = Number(faults.length > 0);
