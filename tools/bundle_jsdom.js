'use strict';

// Bundles jsdom into one function, with the edits that hand its scheduling to gyre. src/host/browser/dom/jsdom.js
// calls the function, and supplies `gyre`, the globals and the modules that are left out here.

const fs = require('node:fs');
const path = require('node:path');
const esbuild = require('esbuild');
const { EDITS } = require('./jsdom_edits.js');

const GLUE = path.join(__dirname, '../src/host/browser');
const LIBRARY = path.dirname(require.resolve('jsdom'));
const GLOBALS =
  'AbortController, SharedArrayBuffer, TextDecoder, TextEncoder, URL, atob, btoa, global, performance, setImmediate';
const LEFT_OUT = new RegExp(
  '^(node:.*|@napi-rs/canvas|parse5-parser-stream)$|' +
    '(?<=/)(jsdom-dispatcher|runtime-script-errors|(HTMLScriptElement|WebSocket|XMLHttpRequest)-impl)(?=(\\.js)?$)',
);

/** A table of the modules that the glue asks for with `internal('NAME')`. */
function entrySource() {
  const names = fs
    .globSync('**/*.js', { cwd: GLUE })
    .flatMap((file) => [...fs.readFileSync(path.join(GLUE, file), 'utf8').matchAll(/\binternal\('([^']+)'\)/g)])
    .map((match) => match[1]);
  const specifier = (name) => name.replace(/^(?=living\/|browser\/)/, './jsdom/').replace(/^(?=idl\/)/, './generated/');
  const rows = [...new Set(names)].sort().map((name) => `'${name}': () => require('${specifier(name)}'),`);
  return `module.exports = {\n${rows.join('\n')}\n};`;
}

function editing(unusedEdits) {
  return (build) => {
    // esbuild's own filters have no look-around.
    build.onResolve({ filter: /./ }, ({ path: specifier }) => {
      const name = LEFT_OUT.exec(specifier)?.[0];
      return name && { path: name, external: true };
    });
    build.onLoad({ filter: /\/(jsdom|whatwg-url)\/.*\.js$/ }, ({ path: file }) => {
      let contents = fs.readFileSync(file, 'utf8');
      for (const edit of EDITS.filter(({ files }) => files.test(file))) {
        const edited = contents.replaceAll(edit.from, edit.to);
        if (edited !== contents) unusedEdits.delete(edit);
        contents = edited;
      }
      return { contents };
    });
  };
}

async function bundleJsdom() {
  const unusedEdits = new Set(EDITS);
  const { outputFiles } = await esbuild.build({
    stdin: { contents: entrySource(), resolveDir: LIBRARY },
    absWorkingDir: LIBRARY,
    bundle: true,
    format: 'cjs',
    platform: 'neutral',
    mainFields: ['module', 'main'],
    write: false,
    plugins: [{ name: 'gyre', setup: editing(unusedEdits) }],
  });
  for (const { files, from } of unusedEdits) throw new Error(`jsdom no longer has ${from} in ${files}`);
  const header = `'use strict'; exports.instantiate = (gyre, { ${GLOBALS} }, require) => { const module = {};`;
  return `${header}\n${outputFiles[0].text}\nreturn module.exports; };`;
}

module.exports = { bundleJsdom };
