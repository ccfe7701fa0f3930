'use strict';

const assert = require('node:assert/strict');
const { it } = require('node:test');
const { gyre, project } = require('../support/gyre.js');
const { runModule, runPage } = require('./support.js');

const BLOCK = 'const block = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };';

it('types key by key, with a checkpoint after each listener', async (t) => {
  const markup = `<form onsubmit="console.log('submit'); return false"><input value="x"></form><script>
    for (const type of ['focus', 'keydown', 'keypress', 'beforeinput', 'input', 'change', 'keyup']) {
      addEventListener(type, (event) => queueMicrotask(() => {
        console.log(type, event.key ?? event.data ?? '-', event.target.value, event.isTrusted && event.eventPhase);
      }), true);
    }</script>`;
  assert.deepEqual((await runPage(t, markup, ['--type', 'input', 'é\n'])).lines, [
    'focus - x 1',
    'keydown é x 1',
    'keypress é x 1',
    'beforeinput é x 1',
    'input é xé 1',
    'keyup é xé 1',
    'keydown Enter xé 1',
    'keypress Enter xé 1',
    'change - xé 1',
    'submit',
    'keyup Enter xé 1',
  ]);
});

it('commits an edit before a script blurs it, and presses controls by key', async (t) => {
  const markup = `<form onsubmit="return false"><input id="a"><button id="send"></button></form>
    <input id="b" oninput="a.focus()"><input id="box" type="checkbox">
    <input id="c" onkeydown="console.log(event.code, event.keyCode)"><script>
    for (const type of ['click', 'change', 'blur']) {
      addEventListener(type, (event) => console.log(type, event.target.id, event.isTrusted), true);
    }</script>`;
  const options = ['--type', '#b', 'x\n', '--type', '#box', ' ', '--type', '#c', '.!7'];
  assert.deepEqual((await runPage(t, markup, options)).lines, [
    'change b true',
    'blur b true',
    'click send true',
    'blur a true',
    'click box true',
    'change box true',
    'blur box true',
    'Period 190',
    'Digit1 49',
    'Digit7 55',
  ]);
});

it('keeps none of its state under a name that a page might use', async (t) => {
  const code = `console.log(Object.getOwnPropertyNames(window).filter((name) => /^_(?!gyre_)/.test(name)).join())`;
  assert.deepEqual((await runModule(t, code)).lines, ['']);
});

it('keeps clicks and typing in the given order, and respects the control', async (t) => {
  const markup = `<input id="a" maxlength="3" onkeydown="return event.key !== '!'"><input id="b" type="number">
    <button onclick="console.log(a.value, b.value)">`;
  const options = ['--type', '#a', 'x!y', '--click', 'button', '--type', '#b', '-1.5', '--type', '#a', 'zzz'];
  assert.deepEqual((await runPage(t, markup, [...options, '--click', 'button'])).lines, ['xy ', 'xyz -1.5']);
});

it('waits for an element that comes late', async (t) => {
  const code = `setTimeout(() => { document.body.innerHTML = '<a onclick="console.log(1)">'; }, 300);`;
  assert.deepEqual((await runModule(t, code, ['--virtual', '--click', 'a'])).lines, ['1']);
});

it('handles input that arrives in a long task next, ahead of older tasks', async (t) => {
  const markup = `<button onclick="console.log('click at', Math.floor(performance.now()))"></button><script>${BLOCK}
    setTimeout(() => { setTimeout(() => console.log('timer')); block(200); console.log('task end'); }, 100);</script>`;
  const { lines } = await runPage(t, markup, ['--virtual', '--at', '200', '--click', 'button']);
  assert.deepEqual(lines, ['task end', 'click at 300', 'timer']);
});

it('paints what a user would see, and only between tasks', async (t) => {
  const markup = `<button>save</button> <span id="status">idle</span><p hidden>unseen</p><script>${BLOCK}
    const show = (text) => { document.querySelector('span').textContent = text; };
    document.querySelector('button').onclick = async () => {
      show('blocked'); block(100);
      for (const text of ['half', 'done']) { show(text); await new Promise((next) => setTimeout(next, 50)); }
    };</script>`;
  const { stderr } = await runPage(t, markup, ['--virtual', '--paints', '--click', 'button']);
  assert.deepEqual(stderr.match(/(?<=^ {2}).*/gm), ['save idle', 'save half', 'save done']);
});

const TICKER = 'let ticks = 0; setInterval(() => console.log(++ticks), 1000);';

it('ends a page after --for', async () => {
  const { lines, exit } = await gyre(['--host', 'browser', '--virtual', '--for', '3500', '-e', TICKER]);
  assert.deepEqual({ lines, exit }, { lines: ['1', '2', '3'], exit: 0 });
});

it('ends a Node program after --for as if it were idle', async () => {
  const code = `${TICKER} for (const name of ['beforeExit', 'exit']) process.on(name, () => console.log(name));`;
  const { lines, exit } = await gyre(['--virtual', '--for', '2500', '-e', code]);
  assert.deepEqual({ lines, exit }, { lines: ['1', '2', 'beforeExit', 'exit'], exit: 0 });
});

for (const host of ['node', 'browser']) {
  it(`neither outlasts --for nor waits for it, live on ${host}`, async () => {
    const run = (limit, code) => gyre(['--host', host, '--for', limit, '-e', code]);
    assert.equal((await run('50', 'setTimeout(() => console.log("late"), 1e6)')).stdout, '');
    assert.deepEqual((await run('1e9', 'setTimeout(() => console.log("early"))')).lines, ['early']);
  });
}

it('skips a year of waiting with --virtual, on every clock', async (t) => {
  const code = `const [date, time] = [Date.now(), performance.now()];
    for (let day = 0; day < 365; day++) await new Promise((next) => setTimeout(next, 864e5));
    console.log(Math.round((Date.now() - date) / 864e5), Math.round((performance.now() - time) / 864e5));`;
  assert.deepEqual((await runModule(t, code, ['--virtual'])).lines, ['365 365']);
});

it('makes await cost three rounds in scripts, modules and handlers with --legacy-await', async (t) => {
  const race = `(async () => { await Promise.resolve(); console.log('await'); })();
    Promise.resolve().then(() => {}).then(() => console.log('then'));`;
  const markup = `<script>${race}</script><script type="module">${race}</script><a onclick="${race}"></a>
    <script>async function fail() { await 0; null.property; } fail();</script>`;
  const modern = await runPage(t, markup, ['--click', 'a']);
  const legacy = await runPage(t, markup, ['--legacy-await', '--click', 'a']);
  assert.equal(modern.lines.join(' '), 'await then await then await then');
  assert.equal(legacy.lines.join(' '), 'then await then await then await');
  assert.equal(legacy.stderr, modern.stderr);
});

it('runs a script or a module in an empty page, from a file or standard input', async (t) => {
  const code = 'console.log(document.body.children.length, typeof this)';
  const cwd = project(t, { 'a.js': code, 'a.mjs': code });
  assert.deepEqual((await gyre(['--host', 'browser', 'a.js'], { cwd })).lines, ['1 object']);
  assert.deepEqual((await gyre(['--host', 'browser', 'a.mjs'], { cwd })).lines, ['1 undefined']);
  assert.deepEqual((await gyre(['--host', 'browser', '-'], { input: code })).lines, ['1 object']);
});

it('prints dialogs and warnings to stderr', async (t) => {
  const code = `alert('a'); console.warn('%s=%d', 'w', 1.5); console.log(confirm('c'), prompt('p', 'default'));`;
  const { lines, stderr } = await runModule(t, code);
  assert.deepEqual({ lines, stderr }, { lines: ['true default'], stderr: 'alert: a\nw=1\nconfirm: c\nprompt: p\n' });
});

it('takes a selector or a text in brackets as it is', async (t) => {
  const markup = '<input name=q onchange="console.log(value)"><button></button>';
  const { lines } = await runPage(t, markup, ['--type', '[name=q]', '[a,b]', '--click', 'button']);
  assert.deepEqual(lines, ['[a,b]']);
});
