'use strict';

// Time origins, and https://w3c.github.io/user-timing/.

const { defineMembers, domException } = require('../dom/idl.js');
const { extendInterface } = require('../dom/interfaces.js');
const { createNavigationTiming } = require('./navigation_timing.js');
const { page, realmOf } = require('./realm.js');

/** @typedef {{ name: string, entryType: string, startTime: number, duration: number, detail: unknown }} Entry */

extendInterface('Performance', ({ prototype }, window) => {
  /** @type {Entry[]} */
  let entries = [];
  const navigationTiming = () => realmOf(window).part(createNavigationTiming);
  const { get: requirePerformance } = /** @type {any} */ (Object.getOwnPropertyDescriptor(prototype, 'timeOrigin'));

  /** @param {Entry} entry */
  function record(entry) {
    entries.push(entry);
    return entry;
  }

  /** @param {unknown} mark a name or a time */
  function timeOf(mark) {
    if (mark === undefined || typeof mark === 'number') return mark;
    const entry = entries.findLast(({ name, entryType }) => entryType === 'mark' && name === `${mark}`);
    if (entry === undefined) throw domException(window, 'SyntaxError', `The mark '${mark}' does not exist.`);
    return entry.startTime;
  }

  /** @type {(type?: string, name?: string) => (entry: Entry) => boolean} */
  const matching = (type, name) => (entry) =>
    (type ?? entry.entryType) === entry.entryType && (name ?? entry.name) === entry.name;

  /** @type {(type?: string, name?: string) => Entry[]} */
  const find = (type, name) =>
    realmOf(window)
      .Array.from([navigationTiming().entry, ...entries].filter(matching(type, name)))
      .sort((first, second) => first.startTime - second.startTime);

  /** @type {(type: string) => (name?: string) => void} */
  const clearing = (type) => (name) => {
    entries = entries.filter((entry) => !matching(type, name)(entry));
  };

  defineMembers(prototype, {
    get timeOrigin() {
      requirePerformance.call(this);
      return page.timeOrigin + realmOf(window).timeOrigin;
    },
    get timing() {
      return navigationTiming().timing;
    },
    get navigation() {
      return navigationTiming().navigation;
    },
    toJSON() {
      requirePerformance.call(this);
      return { timeOrigin: this.timeOrigin, timing: this.timing.toJSON(), navigation: this.navigation.toJSON() };
    },
    /** @type {(name: unknown, options?: { startTime?: number, detail?: unknown }) => Entry} */
    mark(name, options) {
      const { startTime = this.now(), detail = null } = options ?? {};
      return record({ name: `${name}`, entryType: 'mark', startTime, duration: 0, detail });
    },
    /** @type {(name: unknown, startOrOptions?: any, endMark?: string) => Entry} */
    measure(name, startOrOptions, endMark) {
      const options = typeof startOrOptions === 'object' ? startOrOptions : { start: startOrOptions };
      const { start, end = endMark, duration, detail = null } = options ?? {};
      const from = timeOf(start);
      const endTime = timeOf(end) ?? (from === undefined || duration === undefined ? this.now() : from + duration);
      const startTime = from ?? (duration === undefined ? 0 : endTime - duration);
      return record({ name: `${name}`, entryType: 'measure', startTime, duration: endTime - startTime, detail });
    },
    getEntries: () => find(),
    getEntriesByType: (/** @type {string} */ type) => find(type),
    getEntriesByName: (/** @type {string} */ name, /** @type {string=} */ type) => find(type, name),
    clearMarks: clearing('mark'),
    clearMeasures: clearing('measure'),
  });
});
