// bundle.ts FOLDER: writes what the program embeds. viewer.html is a page that lacks only its data, and serve.js is the
// playground's server with its page and the examples inside.

import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import esbuild from 'esbuild';
import { readExamples } from './examples.ts';

const ROOT = path.join(import.meta.dirname, '..');

function bundle(entry: string, options: esbuild.BuildOptions = {}): string {
  const { outputFiles } = esbuild.buildSync({
    entryPoints: [path.join(ROOT, entry)],
    bundle: true,
    minify: true,
    target: ['chrome123', 'firefox127', 'safari17.5'],
    ...options,
    write: false,
  });
  return outputFiles[0].text.trim();
}

/** The policy lets the one script run, and nothing load. A painted page inherits it. */
function page(script: string, style: string, allowed = ''): string {
  if (/<\/script|<!--/i.test(script)) throw new Error('the script would end its own element');
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'${allowed}`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>gyre</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(fs.readFileSync(path.join(ROOT, 'ui/logo.svg'), 'utf8'))}">
<style>${style}</style>
<script type="module">${script}</script>
<noscript>This page needs JavaScript. 此页面需要启用 JavaScript。</noscript>
<div id="app"></div>
`;
}

/** In a script, `<!--` can only be in a string or a pattern, where an escape means the same. */
const script = (entry: string, define = {}) =>
  bundle(entry, { define, format: 'esm', loader: { '.svg': 'dataurl' } }).replaceAll('<!--', '<!\\x2d-');

const examples = readExamples().map(({ runs, ...example }) => example);
const preactNotice = fs.readFileSync(path.join(ROOT, '../node_modules/preact/LICENSE'), 'utf8');
// A viewer's file travels without the program's notices.
const viewer = `${page(script('main.tsx'), bundle('style/viewer.css'))}<!-- This page includes Preact.\n${preactNotice}-->\n`;
const playground = page(
  script('playground/main.tsx', { EXAMPLES: JSON.stringify(examples) }),
  bundle('style/playground.css'),
  "; connect-src 'self'",
);
const server = bundle('server/main.ts', {
  platform: 'node',
  target: 'esnext',
  minify: false,
  define: { PLAYGROUND_PAGE: JSON.stringify(playground) },
});

fs.mkdirSync(process.argv[2], { recursive: true });
fs.writeFileSync(path.join(process.argv[2], 'viewer.html'), viewer);
fs.writeFileSync(path.join(process.argv[2], 'serve.js'), server);
