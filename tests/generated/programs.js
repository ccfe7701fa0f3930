'use strict';

// Seeded programs that mix the ways to schedule a callback. Each callback prints its number.
// A program is a tree of steps, so that it can be shrunk.

/** Each makes a statement of a callback's body, and of a small number that picks among variants. */
const SHARED = [
  (body, n) => `timers.push(setTimeout(() => { ${body} }, ${[0, 0, 1, 2, 12][n % 5]}));`,
  (body) => `timers.push(setTimeout(() => { ${body} }));`,
  (body) => `{ let left = 2; const id = setInterval(() => { if (--left === 0) clearInterval(id); ${body} }, 3); }`,
  (body, n) => `clearTimeout(timers[${n % 3}]); ${body}`,
  (body) => `queueMicrotask(() => { ${body} });`,
  (body, n) => `Promise.resolve()${['', '.then()', '.finally(() => {})'][n % 3]}.then(() => { ${body} });`,
  (body, n) => `(async () => { await ${['0', 'Promise.resolve()', '{ then: (go) => go() }'][n % 3]}; ${body} })();`,
  (body) => `(async () => Promise.resolve())().then(() => { ${body} });`,
  (body) => `(async () => { for await (const _ of [1]) { ${body} } })();`,
  (body, n) => `Promise.${['all', 'race'][n % 2]}([0, new Promise((go) => setTimeout(go))]).then(() => { ${body} });`,
  (body) => `{ const late = Promise.reject('late'); setTimeout(() => late.catch(() => { ${body} })); }`,
  (body) =>
    `{ const { port1, port2 } = channel(); port1.onmessage = () => { port1.close(); ${body} }; port2.postMessage(0); }`,
];

const KINDS = {
  node: [
    ...SHARED,
    (body) => `process.nextTick(() => { ${body} });`,
    (body) => `process.nextTick(() => { ${body} });`,
    (body) => `immediates.push(setImmediate(() => { ${body} }));`,
    (body, n) => `immediates.push(setImmediate(() => { ${body} })${n % 3 === 0 ? '.unref()' : ''});`,
    (body, n) => `clearImmediate(immediates[${n % 3}]); ${body}`,
    (body, n) => `timers[${n % 2}]?.unref(); ${body}`,
    (body) => `fs.stat(__filename, () => { ${body} });`,
    (body) => `fs.promises.access(__filename).then(() => { ${body} });`,
    (body) => `{ const { port1 } = channel(); port1.close(() => { ${body} }); }`,
    (body) => `process.once('beforeExit', () => { ${body} });`,
  ],
  browser: [
    ...SHARED,
    (body, n) => `once(window, 'message', ({ data }) => data === ${n}, () => { ${body} }); postMessage(${n});`,
    (body) => `requestAnimationFrame(() => { ${body} });`,
    (body, n) =>
      `scheduler.postTask(() => { ${body} }, { priority: '${['user-blocking', 'user-visible', 'background'][n % 3]}' });`,
    (body) => `scheduler.yield().then(() => { ${body} });`,
    (body, n) =>
      `{ const node = child(); once(${n % 2 ? 'node' : 'document'}, 'click', Boolean, () => { ${body} }); node.click(); }`,
    (body) =>
      `{ const node = child(); new MutationObserver(() => { ${body} }).observe(node, { attributes: true }); node.id = 'x'; }`,
    (body) => `{ const node = child('details'); node.ontoggle = () => { ${body} }; node.open = true; }`,
    (body) => `fetch('data.txt').then(() => { ${body} });`,
  ],
};

const PROLOGUES = {
  node: `const fs = require('node:fs');
const [lines, timers, immediates] = [[], [], []];
const say = (line) => lines.push(line);
const channel = () => new MessageChannel();
process.on('uncaughtException', (error) => say(\`uncaught \${error}\`));
process.on('unhandledRejection', (error) => say(\`unhandled \${error}\`));
process.on('rejectionHandled', () => say('handled'));
process.on('exit', () => console.log(lines.join('\\n')));`,
  browser: `const [timers, kept] = [[], []];
const say = (line) => console.log(\`\${line}\`);
const channel = () => kept[kept.push(new MessageChannel()) - 1];
const child = (name = 'p') => document.body.appendChild(document.createElement(name));
function once(target, type, matches, callback) {
  target.addEventListener(type, function listener(event) {
    if (!matches(event)) return;
    target.removeEventListener(type, listener);
    callback();
  });
}
onerror = (...[, , , , error]) => say(\`uncaught \${error}\`) || true;
onunhandledrejection = (event) => say(\`unhandled \${event.reason}\`) || event.preventDefault();
onrejectionhandled = () => say('handled');`,
};

function generate(host, seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const below = (limit) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 12) % limit;
  };
  const root = { label: 0, children: [] };
  const steps = [root];
  for (let label = 1, count = 4 + below(6); label <= count; label++) {
    const step = { label, kind: below(KINDS[host].length), variant: below(30), throws: below(12) === 0, children: [] };
    steps[below(2) ? 0 : below(steps.length)].children.push(step);
    steps.push(step);
  }
  return root;
}

function bodyOf(host, { label, children, throws }, separator = ' ') {
  const statements = children.map((step) => KINDS[host][step.kind](bodyOf(host, step), step.variant));
  return [`say(${label});`, ...statements, ...(throws ? [`throw ${label};`] : [])].join(separator);
}

const sourceOf = (host, root) => `// hosts: ${host}\n${PROLOGUES[host]}\n\n${bodyOf(host, root, '\n')}\n`;

/** The trees that are one step smaller. */
function* simplifications(step) {
  if (step.throws) yield { ...step, throws: false };
  for (const [index, child] of step.children.entries()) {
    const withChildren = (...replacements) => ({
      ...step,
      children: step.children.toSpliced(index, 1, ...replacements),
    });
    yield withChildren();
    if (child.children.length > 0) yield withChildren(...child.children);
    for (const simpler of simplifications(child)) yield withChildren(simpler);
  }
}

module.exports = { generate, simplifications, sourceOf };
