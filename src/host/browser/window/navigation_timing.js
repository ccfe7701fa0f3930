'use strict';

// https://w3c.github.io/navigation-timing/
// DEVIATION(gyre): a document is requested and received at its time origin.

const { peekAtClock } = require('../scheduling/page_scheduler.native');
const { page } = require('./realm.js');

const NEVER = ['unloadEventStart', 'unloadEventEnd', 'redirectStart', 'redirectEnd', 'secureConnectionStart'];
const AT_ORIGIN = [
  'fetchStart',
  'domainLookupStart',
  'domainLookupEnd',
  'connectStart',
  'connectEnd',
  'requestStart',
  'responseStart',
  'responseEnd',
];
const MILESTONES = [
  'domInteractive',
  'domContentLoadedEventStart',
  'domContentLoadedEventEnd',
  'domComplete',
  'loadEventStart',
  'loadEventEnd',
];

/**
 * @param {{ milestones?: Record<string, number> }} document
 * @param {string} name one of MILESTONES
 */
function noteMilestone(document, name) {
  document.milestones ??= {};
  document.milestones[name] ??= peekAtClock();
}

/**
 * An object whose properties follow the loading.
 * @param {object} constants
 * @param {string[]} names
 * @param {(name: string) => number} read
 * @returns {any}
 */
function record(constants, names, read) {
  const fields = Object.fromEntries(names.map((name) => [name, { enumerable: true, get: () => read(name) }]));
  const created = Object.defineProperties({ ...constants }, fields);
  return Object.defineProperty(created, 'toJSON', { value: () => ({ ...created }) });
}

/** @param {import('./realm.js').Realm} realm */
function createNavigationTiming({ window: { _document: document }, timeOrigin }) {
  /** @param {string} name */
  const timeOf = (name) =>
    MILESTONES.includes(name) || NEVER.includes(name) ? document.milestones?.[name] : timeOrigin;
  const names = [...NEVER, ...AT_ORIGIN, ...MILESTONES];
  return {
    // The two older interfaces count whole milliseconds from 1970.
    timing: record({}, ['navigationStart', 'domLoading', ...names], (name) =>
      timeOf(name) === undefined ? 0 : Math.floor(page.timeOrigin + timeOf(name)),
    ),
    navigation: record({ type: 0, redirectCount: 0 }, [], () => 0),
    entry: record(
      { name: document.URL, entryType: 'navigation', startTime: 0, type: 'navigate', redirectCount: 0 },
      ['duration', ...names],
      (name) => (timeOf(name === 'duration' ? 'loadEventEnd' : name) ?? timeOrigin) - timeOrigin,
    ),
  };
}

module.exports = { createNavigationTiming, noteMilestone };
