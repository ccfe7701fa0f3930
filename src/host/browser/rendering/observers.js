'use strict';

// ResizeObserver and IntersectionObserver.
// DEVIATION(gyre): with no layout, each target is reported once: with an empty box, and in view if it is rendered.

const { tagged, wrapperForImpl } = require('../dom/idl.js');
const { interfaceOf } = require('../dom/interfaces.js');
const { internal } = require('../dom/jsdom.js');
const { TaskKind, queueTask } = require('../scheduling/tasks.js');
const { invoke } = require('../window/errors.js');
const { inNextFrame } = require('./frames.js');
const { isRendered } = require('./rendered_text.js');

const Element = internal('idl/Element');

/** @typedef {import('../window/realm.js').Realm} Realm */

/** The targets of one observer. */
class Targets {
  /** @type {WeakSet<object>} */
  #observed = new WeakSet();
  /** @type {Set<object>} */
  #unreported = new Set();

  /** @param {object} element */
  add(element) {
    if (!this.#observed.has(element)) this.#unreported.add(element);
    this.#observed.add(element);
  }

  /** @param {object} element */
  remove(element) {
    this.#observed.delete(element);
    this.#unreported.delete(element);
  }

  takeUnreported() {
    const elements = [...this.#unreported];
    this.#unreported.clear();
    return elements;
  }
}

/** @param {Realm} realm */
function createObserverClasses(realm) {
  const { window } = realm;
  const emptyRectangle = () => new (interfaceOf(window, 'DOMRectReadOnly'))();
  let observersMade = 0;

  /**
   * Observers are served in the order in which they were made.
   * @param {'resizeObservers' | 'intersectionObservers'} step
   */
  function createRound(step) {
    /** @type {Map<number, (time: number) => void>} */
    const waiting = new Map();
    /** @param {number} time */
    function run(time) {
      const due = [...waiting].sort(([first], [second]) => first - second);
      waiting.clear();
      for (const [, report] of due) report(time);
    }
    return (/** @type {number} */ rank, /** @type {(time: number) => void} */ report) => {
      waiting.set(rank, report);
      inNextFrame(realm, step, run);
    };
  }

  class Observer {
    #rank = observersMade++;
    #targets = new Targets();
    #join;
    #report;

    /**
     * @param {ReturnType<typeof createRound>} join
     * @param {(elements: object[], time: number) => void} report
     */
    constructor(join, report) {
      this.#join = join;
      this.#report = report;
    }

    /** @param {unknown} target */
    observe(target) {
      this.#targets.add(Element.convert(window, target));
      this.#join(this.#rank, (time) => {
        const elements = this.#targets.takeUnreported();
        if (elements.length > 0) this.#report(elements, time);
      });
    }

    /** @param {unknown} target */
    unobserve(target) {
      this.#targets.remove(Element.convert(window, target));
    }

    disconnect() {
      this.#targets = new Targets();
    }
  }

  /** @param {object} element */
  function resizeEntry(element) {
    const sizes = [{ inlineSize: 0, blockSize: 0 }];
    const boxes = { borderBoxSize: sizes, contentBoxSize: sizes, devicePixelContentBoxSize: sizes };
    return { target: wrapperForImpl(element), contentRect: emptyRectangle(), ...boxes };
  }

  const joinResizeRound = createRound('resizeObservers');

  class ResizeObserver extends Observer {
    /** @param {Function} callback */
    constructor(callback) {
      realm.requireCallback(callback, 'ResizeObserver');
      super(joinResizeRound, (elements) =>
        invoke(window, callback, this, [realm.Array.from(elements, resizeEntry), this]),
      );
    }
  }

  /**
   * @param {object} element
   * @param {number} time
   */
  function intersectionEntry(element, time) {
    const isIntersecting = isRendered(element);
    const rectangle = emptyRectangle();
    const boxes = { boundingClientRect: rectangle, intersectionRect: rectangle, rootBounds: rectangle };
    return {
      target: wrapperForImpl(element),
      time,
      isIntersecting,
      intersectionRatio: Number(isIntersecting),
      ...boxes,
    };
  }

  const joinIntersectionRound = createRound('intersectionObservers');

  class IntersectionObserver extends Observer {
    /** @type {object[]} */
    #entries = [];

    /** @param {Function} callback */
    constructor(callback, { root = null, rootMargin = '0px 0px 0px 0px', threshold = 0 } = {}) {
      realm.requireCallback(callback, 'IntersectionObserver');
      super(joinIntersectionRound, (elements, time) => {
        this.#entries = this.#entries.concat(elements.map((element) => intersectionEntry(element, time)));
        queueTask(TaskKind.document, () => {
          if (this.#entries.length > 0) invoke(window, callback, this, [this.takeRecords(), this]);
        });
      });
      Object.assign(this, { root, rootMargin, thresholds: [threshold].flat().sort((first, second) => first - second) });
    }

    takeRecords() {
      return realm.Array.from(this.#entries.splice(0));
    }

    disconnect() {
      super.disconnect();
      this.#entries = [];
    }
  }

  return tagged({ IntersectionObserver, ResizeObserver });
}

module.exports = { createObserverClasses };
