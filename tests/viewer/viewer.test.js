'use strict';

// The page that `gyre explain --format html` writes, in Chromium.

const assert = require('node:assert/strict');
const path = require('node:path');
const { describe, it } = require('node:test');
const { pathToFileURL } = require('node:url');
const { EXAMPLES } = require('../../viewer/build/examples.ts');
const { WITHOUT_CHROMIUM } = require('../support/chromium.js');
const { gyre, project } = require('../support/gyre.js');
const { HOSTILE, assertInert, printed, text, texts, withBrowser } = require('./support.js');

describe('the viewer', { skip: WITHOUT_CHROMIUM }, () => {
  const open = withBrowser();

  /** Explains an example, or one of `files`, and opens the page. */
  async function view(t, args, { files, exit = 0, command = ['explain', '--format', 'html', '-o'], ...options } = {}) {
    const folder = project(t, files ?? {});
    const output = path.join(folder, 'the trace.html');
    const run = await gyre([...command, output, ...args], { cwd: files ? folder : EXAMPLES });
    assert.equal(run.exit, exit, run.stderr);
    return open(t, pathToFileURL(output).href, options);
  }

  const pick = (page, line) => page.locator('.printed', { hasText: line }).first().click();
  const queued = (page, queue) => texts(page, `[data-queue=${queue}] .job b`);
  const position = async (page) => Number(await page.inputValue('#scrubber'));
  const currentLine = (page) => text(page, '.code-line[aria-current=true] .line-number').then(Number);

  /** Steps until the sentence matches. */
  async function stepTo(page, sentence) {
    for (let step = 0; step < 300; step++) {
      await page.keyboard.press('ArrowRight');
      if (sentence.test(await text(page, '.sentence'))) return;
    }
    assert.fail(`no step says ${sentence}`);
  }

  it('loads nothing, and shows the queues and the reasons at a printed line', async (t) => {
    const page = await view(t, ['--host', 'browser', 'tasks-and-microtasks.js']);
    assert.deepEqual(await printed(page), []);
    await pick(page, 'script ends');
    assert.deepEqual(await queued(page, 'microtasks'), ['first']);
    assert.deepEqual(await queued(page, 'normal'), ['timerA', 'timerB']);
    assert.deepEqual(await texts(page, '[data-holder=promise] .job b'), ['second']);

    await pick(page, 'microtask of timer A');
    assert.deepEqual(await texts(page, '.frame-head b'), ['inner']);
    assert.match(await text(page, '.code mark'), /^console.log\('microtask of timer A'\)/);
    assert.equal(await text(page, '.stop[aria-current=true]'), 'microtasks');
    assert.equal(await text(page, '.why .verdict'), 'Guaranteed order');
    assert.match(await text(page, '.because'), /microtask/i);

    await page.click('.asked-by .job');
    assert.deepEqual(await texts(page, '.frame-head b'), ['timerA']);
    assert.equal(await currentLine(page), 16);
    assert.equal(page.requested.length, 1);
  });

  it('shows each context with its variables, and the heap', async (t) => {
    const page = await view(t, ['call-stack.js']);
    await stepTo(page, /square returns 16/);
    await page.keyboard.press('ArrowLeft');
    assert.deepEqual((await texts(page, '.frame-head b')).slice(0, 3), ['square', 'hypotenuse', 'report']);
    assert.deepEqual(await texts(page, '.frame:nth-child(2) .slot'), ['a3', 'b4', 'constsumnot initialized']);
    assert.deepEqual(await texts(page, '.object:first-child .slot'), ['a3', 'b4']);
    assert.deepEqual(await texts(page, '[data-holder=timers] .job b'), ['later']);
  });

  it("follows Node's phases", async (t) => {
    const page = await view(t, ['phases.js']);
    for (const phase of ['poll', 'check', 'close', 'timers']) {
      await pick(page, new RegExp(`^${phase}`));
      assert.equal(await text(page, '.stop[aria-current=true]'), phase);
      assert.equal(await text(page, '[data-served=true] .label'), phase);
    }
  });

  it('shows the page as it was painted, not as the DOM has it', async (t) => {
    const page = await view(t, ['--click', 'button', 'blocked-paint.html']);
    await pick(page, 'the DOM says: Saving');
    assert.match(await text(page, '.screen'), /Not saved/);
    await page.keyboard.press('End');
    assert.match(await text(page, '.screen'), /Saved/);
  });

  it('gives each tab a lane and a page', async (t) => {
    const page = await view(t, ['--tab', 'tabs/other.html', '--click', 'button', 'tabs/index.html']);
    await page.keyboard.press('End');
    assert.deepEqual(await texts(page, '.lane-name'), ['tabs/index.html', 'tabs/other.html']);
    assert.deepEqual(await texts(page, '.screen p'), ['Ask\n\npong', 'Heard ping']);
  });

  it('gives a worker a lane, and follows it', async (t) => {
    const page = await view(t, ['worker-thread.js']);
    assert.equal(await page.locator('.lane').count(), 2);
    await stepTo(page, /double is called/);
    assert.deepEqual(await texts(page, '.frame-head b'), ['double']);
    await page.click('.agents button[aria-pressed=false]');
    assert.deepEqual(await texts(page, '.frame-head b'), []);
  });

  it("leaves out the runtime's own tasks until they are asked for, and keeps its place", async (t) => {
    const page = await view(t, ['worker-thread.js']);
    await pick(page, 'the worker answers');
    const bars = () => page.locator('.bar').count();
    const [step, fewer] = [await position(page), await bars()];
    assert.equal(await page.locator('.bar[data-kind=close]').count(), 0);
    await page.check('.unabridged input');
    assert.ok((await position(page)) > step && (await bars()) > fewer);
    assert.match(await text(page, '.sentence'), /prints the worker answers 42/);
    await page.uncheck('.unabridged input');
    assert.equal(await position(page), step);
  });

  it('shows two rounds of a long loop, and its variables after the rest', async (t) => {
    const files = { 'main.js': 'let sum = 0;\nfor (let i = 0; i < 1000; i++) {\n  sum += 1;\n}\nconsole.log(sum);\n' };
    const page = await view(t, ['main.js'], { files });
    await stepTo(page, /repeats/);
    assert.match(await text(page, '.sentence'), /repeats 998 more times/);
    assert.ok((await position(page)) < 12);
    await page.keyboard.press('ArrowRight');
    assert.equal((await texts(page, '.frame .slot'))[0], 'letsum1000');
  });

  it('works from the keyboard alone', async (t) => {
    const page = await view(t, ['tasks-and-microtasks.js']);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return position(page);
    };
    assert.equal(await press('ArrowLeft', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft'), 1);
    await press('Shift+ArrowRight');
    assert.equal(await text(page, '.sentence'), 'It is the turn of first.');
    await press('Shift+ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowLeft');
    assert.equal(await text(page, '.sentence'), 'It is the turn of second.');
    await press('End');
    assert.equal((await printed(page)).length, 7);
    assert.equal(await press('Home'), -1);

    await press(' ');
    await page.waitForFunction(() => document.getElementById('scrubber').value >= 1);
    await press(' ');
    assert.equal(await text(page, '#play'), 'Play');

    const focused = () => page.evaluate(() => document.activeElement.textContent);
    for (let tabs = 0; tabs < 40 && (await focused()) !== 'timer B'; tabs++) await press('Tab');
    await press('Enter');
    assert.equal(await text(page, '.sentence'), 'The program prints timer B');
  });

  it('scrubs, plays to the end, and keeps its step in the address', async (t) => {
    const page = await view(t, ['node10.js']);
    await page.fill('#scrubber', '7');
    await page.waitForURL(/#8$/);
    await page.reload();
    assert.equal(await position(page), 7);
    await page.locator('.bar').last().click();
    assert.equal((await printed(page)).length >= 3, true);
    await page.selectOption('.controls select', '16');
    await page.click('#play');
    await page.getByText('The program has ended').waitFor();
  });

  it('flies a card to its queue, unless motion is unwanted', async (t) => {
    for (const reducedMotion of ['no-preference', 'reduce']) {
      const page = await view(t, ['node10.js'], { reducedMotion });
      await stepTo(page, /first .* joins the check queue/);
      await page.keyboard.press('ArrowLeft');
      const flying = await page.evaluate(async () => {
        await document.getElementById('forward').click();
        return document.querySelector('.ghost b')?.textContent;
      });
      assert.equal(flying, reducedMotion === 'reduce' ? undefined : 'first');
      await page.locator('.ghost').waitFor({ state: 'detached' });
    }
  });

  it("starts in the browser's language and theme, and remembers a switch", async (t) => {
    const page = await view(t, ['await.js'], { locale: 'zh-CN', colorScheme: 'dark' });
    const backdrop = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    await pick(page, 'after await');
    assert.equal(await text(page, '.stack h2'), '调用栈');
    assert.match(await text(page, '.because'), /微任务/);
    const dark = await backdrop();
    await page.click('#language');
    await page.click('#theme');
    await page.reload();
    assert.equal(await text(page, '.stack h2'), 'Call stack');
    assert.notEqual(await backdrop(), dark);
  });

  it('fits a narrow screen, with the sentence and the buttons always in view', async (t) => {
    const page = await view(t, ['--click', 'button', 'bubbling.html'], { viewport: { width: 340, height: 640 } });
    await pick(page, 'timer');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
    for (const selector of ['.sentence', '#forward', '#play']) {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 340 && y + height <= 640, selector);
    }
  });

  it('shows hostile source, names, values, output and pages as text', async (t) => {
    const literal = JSON.stringify(HOSTILE).replaceAll('<', '\\x3c');
    const files = {
      '<img src=x onerror=alert(1)>.html': `<p></p><script src="main.js"></script><!-- </script><script>alert(1)</script> -->`,
      'main.js': `// ${HOSTILE.replace('\u2028', '')}
        const value = ${literal};
        const object = { [value]() { console.log(value); document.querySelector('p').textContent = value; } };
        setTimeout(object[value]);
        setTimeout(() => { throw new Error(value); }, 50);`,
    };
    const page = await view(t, [Object.keys(files)[0]], { files });
    await page.evaluate(async () => {
      const scrubber = document.getElementById('scrubber');
      while (scrubber.value !== scrubber.max) await document.getElementById('forward').click();
    });
    assert.equal((await printed(page))[0], HOSTILE);
    assert.ok((await text(page, '.screen')).includes(HOSTILE.slice(0, 60)));
    assert.equal(await text(page, '.file'), Object.keys(files)[0]);
    await pick(page, '<img');
    assert.ok((await text(page, '.code')).includes(HOSTILE.slice(0, 60)));
    await assertInert(page);
    assert.equal(page.requested.length, 1);
  });

  it('marks the right place in a file with a BOM, a shebang, CRLF and wide characters', async (t) => {
    const files = {
      '程序 1.js': "#!/usr/bin/env node\r\n\r\nconst 名 = '😀'; console.log(名);\r\n",
      'bom.js': '\uFEFFlet a; console.log(1);',
    };
    for (const [file, line, mark] of [
      ['程序 1.js', 3, 'console.log(名)'],
      ['bom.js', 1, 'console.log(1)'],
    ]) {
      const page = await view(t, [file], { files });
      await page.click('.printed');
      assert.equal(await currentLine(page), line);
      assert.equal((await text(page, '.code mark')).replace(/;$/, ''), mark);
    }
  });

  it('opens a syntax error at its position', async (t) => {
    const page = await view(t, ['main.js'], { files: { 'main.js': 'let a = 1;\n\nconst b = = 2;\n' } });
    assert.equal(await currentLine(page), 3);
    assert.match(await text(page, '.code mark'), /^=/);
    assert.match(await text(page, '.findings'), /SyntaxError|syntax error/i);
  });

  it('shows where a limit stopped the program', async (t) => {
    const files = { 'main.js': 'let n = 0;\nsetTimeout(function spin() {\n  for (;;) n++;\n});\n' };
    const page = await view(t, ['--max-time', '1', 'main.js'], { files, exit: 3 });
    await page.keyboard.press('End');
    assert.match(await text(page, '.sentence'), /stops here/);
    assert.match(await text(page, '.findings'), /--max-time/);
    assert.deepEqual([await currentLine(page), await texts(page, '.frame-head b')], [3, ['spin']]);
  });

  it('leads from a finding to its line', async (t) => {
    const page = await view(t, ['stack-overflow.js']);
    await page.locator('.findings button', { hasText: /stack/i }).click();
    assert.ok([11, 12].includes(await currentLine(page)));
  });

  it('draws only a part of a long source, queue and output', async (t) => {
    const source = `${'//\n'.repeat(20_000)}${'setImmediate(() => console.log("line"));\n'.repeat(1000)}`;
    const page = await view(t, ['main.js'], { files: { 'main.js': source } });
    for (const key of ['Shift+ArrowRight', 'Shift+ArrowRight']) await page.keyboard.press(key);
    assert.equal(await currentLine(page), 20_001);
    assert.equal(await text(page, '[data-queue=check] .more'), '994 more');
    await page.keyboard.press('End');
    assert.ok((await page.locator('*').count()) < 3000);
  });

  it('shows the outcomes of an exploration, and steps through each', async (t) => {
    const files = {
      'race.js': `let isReady = false;
        setTimeout(() => { isReady = true; }, 0);
        setImmediate(() => { console.log(isReady ? 'ready' : ${JSON.stringify(HOSTILE)}); process.exitCode = isReady ? 0 : 1; });`,
    };
    const page = await view(t, ['race.js'], { files, command: ['explore', '--html'], exit: 1 });
    assert.deepEqual((await texts(page, '.outcome .verdict')).sort(), ['Fails, exit 1', 'Passes']);
    assert.match(await text(page, '.outcomes header'), /This order needs /);
    await page.keyboard.press('End');
    assert.deepEqual(await printed(page), [HOSTILE]);
    await page.click('.outcome[aria-pressed=false]');
    assert.deepEqual(await printed(page), []);
    await page.keyboard.press('End');
    assert.deepEqual(await printed(page), ['ready']);
    await assertInert(page);
  });
});
