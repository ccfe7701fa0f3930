'use strict';

// run.js: times how the viewer opens and steps through a trace of 100,000 steps, in headless Chromium.

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { WITHOUT_CHROMIUM, launchChromium } = require('../../tests/support/chromium.js');

const GYRE = process.env.GYRE ?? path.join(__dirname, '../../build/gyre');
const STEPS = 100_000;
const OPENINGS = 5;
const MOVES = 300;
const FRAME_MS = 1000 / 60;

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

function printRow(name, ...cells) {
  console.log(name.padEnd(34) + cells.map((cell) => (cell.toFixed?.(1) ?? cell).padStart(10)).join(''));
}

/** Runs in the page. Each move is timed from the start of a frame until that frame has been laid out and painted. */
async function timeMoves({ moves, isJump }) {
  const scrubber = document.getElementById('scrubber');
  const jump = (share) => {
    scrubber.value = Math.floor(share * scrubber.max);
    scrubber.dispatchEvent(new Event('input'));
  };
  jump(0.5);
  const times = [];
  for (let move = 0; move < moves; move++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    if (isJump) jump((move * 0.618) % 1);
    else document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }));
    await scheduler.postTask(() => {}, { priority: 'user-blocking' });
    times.push(performance.now() - start);
  }
  return times;
}

async function main(folder) {
  const file = path.join(folder, 'trace.html');
  execFileSync(GYRE, ['explain', '--format', 'html', '-o', file, 'orders.js'], { cwd: __dirname });
  const browser = await launchChromium();
  const openings = [];
  let page;
  for (let opening = 0; opening < OPENINGS; opening++) {
    await page?.close();
    page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(pathToFileURL(file).href);
    // The page draws itself before it has loaded, so this counts from its request to the end of a frame that shows it.
    const shown = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
    openings.push(await page.evaluate(shown));
  }
  const steps = Number(await page.getAttribute('#scrubber', 'max'));
  if (steps < STEPS) throw new Error(`the trace has only ${steps} steps`);

  printRow(`viewer, ${steps} steps (ms)`, 'median', '95%', 'target');
  printRow('open', quantile(openings, 0.5), '', 2000);
  for (const [name, isJump] of Object.entries({ step: false, 'jump anywhere': true })) {
    const times = await page.evaluate(timeMoves, { moves: MOVES, isJump });
    printRow(name, quantile(times, 0.5), quantile(times, 0.95), FRAME_MS);
  }
  await browser.close();
}

if (WITHOUT_CHROMIUM) {
  console.warn(`The viewer was NOT timed. ${WITHOUT_CHROMIUM}.`);
} else {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gyre-bench-'));
  main(folder).finally(() => fs.rmSync(folder, { recursive: true }));
}
