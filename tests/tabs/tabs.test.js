'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { GYRE, gyre, project, runProgram } = require('../support/gyre.js');
const { MODES, byTab } = require('./support.js');

/** Opens a page with each script, the first as FILE. */
function runTabs(t, options, scripts, files = {}) {
  const [first, ...others] = Object.keys(scripts);
  const pages = Object.entries(scripts).map(([name, code]) => [name, `<script type="module">${code}</script>`]);
  const cwd = project(t, { ...Object.fromEntries(pages), ...files });
  return gyre([...options, ...others.flatMap((name) => ['--tab', name]), first], { cwd });
}

function inEachMode(title, body) {
  for (const mode of MODES) test(`${title}: ${mode.join(' ')}`, (t) => body(t, mode));
}

inEachMode('a busy tab holds up the timers of its own process only', async (t, mode) => {
  const { lines } = await runTabs(t, mode, {
    'busy.html': `setTimeout(() => {
      for (const end = performance.now() + 1500; performance.now() < end; );
      console.log('done');
    });`,
    'same.html': `setTimeout(() => console.log('timer'), 200)`,
    'other/site.html': `setTimeout(() => console.log('timer'), 100)`,
  });
  const beforeDone = lines.slice(0, lines.indexOf('[busy.html] done')).sort();
  assert.deepEqual(beforeDone, ['[other/site.html] timer', ...(mode[1] === 'tab' ? ['[same.html] timer'] : [])]);
  assert.equal(lines.length, 3);
});

inEachMode('the run lasts while a message is in flight, and one site hears nothing of another', async (t, mode) => {
  const player = `const channel = new BroadcastChannel('ball');
    channel.onmessage = ({ data }) => (data < 300 ? channel.postMessage(data + 1) : (localStorage.score = data));
    onstorage = ({ newValue }) => console.log(newValue);`;
  const { lines, exit } = await runTabs(t, mode, {
    'a.html': `${player} setTimeout(() => channel.postMessage(0), 20)`,
    'b.html': player,
    'other/c.html': `new BroadcastChannel('ball').onmessage = onstorage = () => console.log('leak')`,
  });
  assert.deepEqual([lines, exit], [['[a.html] 300'], 0]);
});

inEachMode('lines stay whole, and each names its tab', async (t, mode) => {
  const printer = (letter) => `for (let i = 0; i < 20; i++) console.log('${letter}'.repeat(1e5) + '\\n\\r$&\\n')`;
  const { lines } = await runTabs(t, mode, { 'a.html': printer('a'), 'b $& é.html': printer('b') });
  const expected = (letter) => Array(20).fill([letter.repeat(1e5), '\r$&', '']);
  assert.ok(
    JSON.stringify(byTab(lines, ['a.html', 'b $& é.html'])) ===
      JSON.stringify({ 'a.html': expected('a').flat(), 'b $& é.html': expected('b').flat() }),
  );
});

inEachMode('each tab loads from its own site, and its frames and errors are its own', async (t, mode) => {
  const script = `
    const request = new XMLHttpRequest();
    request.open('GET', 'data.json', false);
    request.send();
    console.log(request.responseText, await (await fetch('folder')).text(), (await import('./module.js')).default);
    console.log((await fetch('/..%2Fdata.json')).status);
    await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
    console.log(typeof (await new Promise(requestAnimationFrame)));
    setTimeout(() => reportError(location.pathname));`;
  const site = (name) => ({
    [`${name}/data.json`]: name,
    [`${name}/folder/index.html`]: 'index',
    [`${name}/module.js`]: 'export default 7',
  });
  const names = ['x/a.html', 'x/b.html', 'y/c.html'];
  const scripts = Object.fromEntries(names.map((name) => [name, script]));
  const { lines, stderr, exit } = await runTabs(t, mode, scripts, {
    ...site('x'),
    ...site('y'),
    'data.json': 'secret',
  });
  const errors = byTab(stderr.trimEnd().split('\n'), names);
  for (const name of names) {
    assert.deepEqual(byTab(lines, names)[name], [`${name[0]} index 7`, '404', 'number']);
    assert.equal(errors[name].length, 2);
    assert.match(errors[name][0], /^gyre: cannot load .*404/);
    assert.ok(errors[name][1].endsWith(`Uncaught ${name.slice(1)}`));
  }
  assert.equal(exit, 1);
});

inEachMode("a worker loads from its tab's site, prints under its name and keeps the run going", async (t, mode) => {
  const worker = `importScripts('name.js');
    setTimeout(async () => console.log(site, (await fetch('name.js')).status), 100);`;
  const script = `new Worker('worker.js')`;
  const files = { 'x/worker.js': worker, 'x/name.js': 'site = "x"', 'y/worker.js': worker, 'y/name.js': 'site = "y"' };
  const { lines, exit } = await runTabs(t, mode, { 'x/a.html': script, 'x/b.html': script, 'y/c.html': script }, files);
  assert.deepEqual([lines.sort(), exit], [['[x/a.html] x 200', '[x/b.html] x 200', '[y/c.html] y 200'], 0]);
});

inEachMode('input waits for what another tab brings about, and paints name their tab', async (t, mode) => {
  const { lines, stderr } = await runTabs(t, [...mode, '--paints', '--click', 'button'], {
    'a.html': `onstorage = () => { document.body.innerHTML = '<button onclick="console.log(1)">here</button>'; }`,
    'b.html': `document.body.append('waiting'); setTimeout(() => { localStorage.go = 1; }, 200)`,
  });
  assert.deepEqual(lines, ['[a.html] 1']);
  assert.deepEqual(stderr.match(/\[.*/g), ['[b.html] waiting', '[a.html] here']);
});

inEachMode('--for ends busy and idle tabs alike', async (t, mode) => {
  const { lines, exit } = await runTabs(t, [...mode, '--for', '100'], {
    'a.html': `setInterval(() => {}, 5); setTimeout(() => console.log('late'), 60_000)`,
    'b.html': '',
  });
  assert.deepEqual([lines, exit], [[], 0]);
});

for (const world of [[], ['--virtual']]) {
  test(`a tab that runs out of memory ends alone ${world}`, async (t) => {
    const { lines, stderr, exit } = await runTabs(t, [...world, '--heap-limit', '48'], {
      'a.html': `setTimeout(() => console.log('finished'), 300)`,
      'b.html': 'for (const all = []; ; ) all.push(Array(1e5).fill(1.5));',
    });
    assert.deepEqual([lines, exit], [['[a.html] finished'], 3]);
    assert.match(stderr, /the renderer process of b\.html has crashed: the program ran out of memory/);
  });

  test(`a closed pipe ends all tabs ${world}`, async (t) => {
    const cwd = project(t, { 'a.html': '<script>setInterval(() => console.log(1), 1)</script>' });
    const command = `"$0" ${world} --tab a.html a.html | head -c 1`;
    const { stderr } = await runProgram('sh', ['-c', command, GYRE], { cwd });
    assert.equal(stderr, 'gyre: cannot write to standard output\n');
  });
}

test('simulated tabs share one clock, and every run is the same', async (t) => {
  const script = `const channel = new BroadcastChannel('all');
    channel.onmessage = ({ data }) => console.log(data, performance.now());
    onstorage = ({ newValue }) => console.log(newValue, performance.now());
    await new Promise((resolve) => setTimeout(resolve, 3_600_000));
    for (let i = 0; i < 3; i++) {
      channel.postMessage(location.pathname);
      localStorage.count = Number(localStorage.count ?? 0) + 1;
      await fetch(location.href);
    }`;
  const outputs = new Set();
  for (let run = 0; run < 20; run++) {
    outputs.add((await runTabs(t, ['--virtual'], { 'a.html': script, 'b.html': script, 'c.html': script })).stdout);
  }
  assert.equal(outputs.size, 1);
  assert.equal([...outputs][0].match(/\.html 36000\d\d/g).length, 18);
});

test('explore finds the update that one tab can lose to another', async (t) => {
  const add = (delay) => `setTimeout(() => { localStorage.sum = Number(localStorage.sum ?? 0) + 1; }, ${delay});`;
  const scripts = { 'a.html': `${add(5)} setTimeout(() => console.log(localStorage.sum), 5000)`, 'b.html': add(20) };
  const { stdout } = await runTabs(t, ['explore', '--json', '--runs', '40', '--jobs', '1'], scripts);
  const { outcomes } = JSON.parse(stdout);
  assert.deepEqual(outcomes.map((outcome) => outcome.stdout).sort(), [['[a.html] 1'], ['[a.html] 2']]);
  for (const outcome of outcomes) {
    assert.deepEqual((await runTabs(t, ['--schedule', outcome.schedule], scripts)).lines, outcome.stdout);
  }
});

test('under any schedule, random changes leave all copies of localStorage alike', async (t) => {
  const script = `setTimeout(() => console.log(JSON.stringify(Object.entries(localStorage).sort())), 60_000);
    for (let step = 0; step < 30; step++) {
      const [key, luck] = ['abc'[Math.floor(Math.random() * 3)], Math.random()];
      if (luck < 0.1) localStorage.clear();
      else if (luck < 0.3) localStorage.removeItem(key);
      else localStorage.setItem(key, location.pathname + step);
      if (Math.random() < 0.3) await new Promise((resolve) => setTimeout(resolve, luck * 5));
    }`;
  const results = new Set();
  for (let seed = 1; seed <= 12; seed++) {
    const { lines } = await runTabs(t, ['--seed', `${seed}`], { 'a.html': script, 'b.html': script, 'c.html': script });
    const copies = lines.map((line) => line.slice('[a.html] '.length));
    assert.deepEqual(copies, Array(3).fill(copies[0]), `seed ${seed}`);
    results.add(copies[0]);
  }
  assert.ok(results.size > 6);
});

test('a simulated tab that never yields ends the run with its line', async (t) => {
  const { stderr, exit } = await runTabs(t, ['--virtual', '--turn-limit', '0.5'], {
    'a.html': 'setTimeout(() => {}, 100)',
    'b.html': '\nsetTimeout(() => { for (;;); }, 10)',
  });
  assert.match(stderr, /the renderer process of b\.html runs at .*b\.html:2/);
  assert.equal(exit, 3);
});

test('a page can be opened twice, and a script can be a tab', async (t) => {
  const cwd = project(t, { 'a.js': 'console.log(typeof document)' });
  const { lines } = await gyre(['--tab', 'a.js', '--tab', 'a.js', '--host', 'browser', '-e', 'console.log(1)'], {
    cwd,
  });
  assert.deepEqual(lines.sort(), ['[a.js#2] object', '[a.js] object', '[eval] 1']);
});

for (const [args, message] of [
  [['--tab', 'missing.html', 'a.html'], /cannot find the file 'missing\.html'/],
  [['--tab', '.', 'a.html'], /cannot find the file '\.'/],
  [['--tab', 'a.html', '-e', '0'], /--tab .*need a page/],
  [['--process-per', 'frame', 'a.html'], /--process-per/],
  [['--process-type=renderer'], /only gyre itself/],
]) {
  test(`usage error: ${args.join(' ')}`, async (t) => {
    const { stdout, stderr, exit } = await gyre(args, {
      cwd: project(t, { 'a.html': '<script>console.log(1)</script>' }),
    });
    assert.match(stderr, message);
    assert.deepEqual([stdout, exit], ['', 2]);
  });
}
