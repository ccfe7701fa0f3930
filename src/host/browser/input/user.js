'use strict';

// The user of --click, --type and --at, who does one thing after another.

const { expect, expectAtLatest, hasWork, readClock } = require('../scheduling/page_scheduler.native');
const { TaskKind, expectTask, own, queueTask } = require('../scheduling/tasks.js');
const { ExitCode, endWith, printError } = require('../window/output.js');
const { page } = require('../window/realm.js');
const { keyDown, keyUp, startTyping } = require('./keyboard.js');
const { isInDisabledControl, moveTo, press, release } = require('./mouse.js');

/** @typedef {[selector: string, text: string | undefined, time: number | undefined]} Input */

// In milliseconds.
const PAUSE_BEFORE_INPUT = 50;
const PAUSE_BETWEEN_KEYS = 20;
const PAUSE_BETWEEN_LOOKS = 10;
const LONGEST_SEARCH = 5000;

/** @type {Input[]} those that have not begun */
let inputs = [];
/** @type {number | undefined} since when the next input's element has been looked for */
let searchStart;
/** @type {(() => boolean) | undefined} only where there are other tabs, which may be busy while this page is not */
let haveTabsLoaded;

const isActive = () => haveTabsLoaded !== undefined || hasWork();

/**
 * @param {number} pause skipped if the page has nothing to do meanwhile
 * @param {() => void} action
 * @param {number} kind
 */
function after(pause, action, kind = TaskKind.input) {
  own((haveTabsLoaded ? expect : expectAtLatest)(kind, pause), action);
}

/**
 * The first match in the page, or else in its frames.
 * @param {string} selector
 */
function find(selector) {
  try {
    for (const document of page.top.window._document._getInclusiveDescendantDocuments()) {
      const element = document.querySelector(selector);
      if (element) return element;
    }
    return undefined;
  } catch {
    return endWith(ExitCode.usage, `'${selector}' is not a valid selector`);
  }
}

function endForMissingElement() {
  endWith(ExitCode.usage, `no element matches the selector '${inputs[0][0]}'`);
}

/** @param {any} element */
function click(element) {
  // All three are on their way before the page sees any.
  queueTask(TaskKind.input, () => moveTo(element));
  queueTask(TaskKind.input, () => press(element));
  queueTask(TaskKind.input, () => {
    // An input with a time of its own comes then, however long this click's handlers take.
    const isNextTimed = inputs[0]?.[2] !== undefined;
    if (isNextTimed) scheduleNext();
    release(element);
    if (!isNextTimed) scheduleNext();
  });
}

/**
 * @param {any} document
 * @param {Iterator<string>} characters
 */
function typeNext(document, characters) {
  const { done, value } = characters.next();
  if (done || document._isDestroyed) {
    scheduleNext();
    return;
  }
  queueTask(TaskKind.input, () => keyDown(document, value));
  queueTask(TaskKind.input, () => {
    keyUp(document, value);
    after(PAUSE_BETWEEN_KEYS, () => typeNext(document, characters));
  });
}

/** Waits for the element to appear and be enabled, for as long as the page is still doing something. */
function perform() {
  const [selector, text] = inputs[0];
  const element = find(selector);
  searchStart ??= readClock();
  if ((!element || isInDisabledControl(element)) && isActive() && readClock() - searchStart < LONGEST_SEARCH) {
    after(PAUSE_BETWEEN_LOOKS, perform, TaskKind.document);
    return;
  }
  if (!element) endForMissingElement();
  if (isInDisabledControl(element)) printError(`gyre: the element '${selector}' is disabled`);
  searchStart = undefined;
  inputs.shift();
  if (text === undefined) {
    click(element);
  } else {
    startTyping(element);
    typeNext(element._ownerDocument, text[Symbol.iterator]());
  }
}

function scheduleNext() {
  if (inputs.length === 0) return;
  const [, , time] = inputs[0];
  const { window } = page.top;
  if (time !== undefined) {
    expectTask(TaskKind.input, time - readClock(), perform);
  } else if (haveTabsLoaded && !haveTabsLoaded() && readClock() < LONGEST_SEARCH) {
    after(PAUSE_BETWEEN_LOOKS, scheduleNext, TaskKind.document);
  } else if (window._document.readyState === 'complete') {
    after(PAUSE_BEFORE_INPUT, perform);
  } else {
    // A `load` listener would be lost to document.open(). This is no input, so it holds no task back.
    own(expectAtLatest(TaskKind.document, PAUSE_BETWEEN_LOOKS), () =>
      hasWork() ? scheduleNext() : after(PAUSE_BEFORE_INPUT, perform),
    );
  }
}

/** @param {Input[]} given */
function scheduleInput(given) {
  inputs = given;
  scheduleNext();
}

/** @param {() => boolean} haveLoaded */
function awaitOtherTabs(haveLoaded) {
  haveTabsLoaded = haveLoaded;
}

/** Only --for can end a page before its input. */
function finishInput() {
  if (inputs.length === 0) return;
  if (searchStart !== undefined && !find(inputs[0][0])) endForMissingElement();
  printError(`gyre: the page ended before the input for '${inputs[0][0]}'`);
}

module.exports = { awaitOtherTabs, finishInput, scheduleInput };
