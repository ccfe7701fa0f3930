'use strict';

const { millisecondsSince, origin } = require('../../common/time.native');
const { idleMilliseconds } = require('../scheduling/scheduler.native');
const { performanceConstants: constants } = require('../realm/facts.generated');
const { unsupported } = require('../realm/unsupported.js');
const { settings } = require('./settings.js');

const milestones = new Float64Array(8).fill(-1);

/** @type {(monotonic: number, wall: number) => void} in microseconds. A worker's are those of its process. */
function setTimeOrigin(monotonic, wall) {
  settings.timeOrigin = monotonic;
  milestones[constants.NODE_PERFORMANCE_MILESTONE_TIME_ORIGIN] = monotonic * 1e3;
  milestones[constants.NODE_PERFORMANCE_MILESTONE_TIME_ORIGIN_TIMESTAMP] = wall;
}

/** @returns {[monotonic: number, wall: number]} */
const timeOrigin = () => [settings.timeOrigin, milestones[constants.NODE_PERFORMANCE_MILESTONE_TIME_ORIGIN_TIMESTAMP]];

// Start-up is over before the program's clock begins.
function startPerformanceClock() {
  const [monotonic, wall] = origin();
  milestones.fill(monotonic * 1e3);
  setTimeOrigin(monotonic, wall);
  // The library takes a loop that began at the very origin for one that has not begun.
  milestones[constants.NODE_PERFORMANCE_MILESTONE_LOOP_START] += 1e3;
  milestones[constants.NODE_PERFORMANCE_MILESTONE_LOOP_EXIT] = -1;
}

module.exports = {
  setTimeOrigin,
  startPerformanceClock,
  timeOrigin,
  constants,
  milestones,
  now: () => millisecondsSince(settings.timeOrigin),
  loopIdleTime: idleMilliseconds,
  observerCounts: new Uint32Array(8),
  // Only native code would report to these observers, and gyre's makes no entries.
  setupObservers() {},
  markBootstrapComplete() {},
  removeGarbageCollectionTracking() {},
  installGarbageCollectionTracking: unsupported("perf_hooks.PerformanceObserver for 'gc'"),
  uvMetricsInfo: unsupported('performance.nodeTiming.uvMetricsInfo'),
  /** @type {(resolution: number, samplesEachTurn: boolean) => object} */
  createELDHistogram: (resolution, samplesEachTurn) =>
    new (require('../performance/histogram.js').DelayHistogram)(resolution, samplesEachTurn),
  get Histogram() {
    return require('../performance/histogram.js').Histogram;
  },
  SlidingWindowHistogram: unsupported('perf_hooks.createSlidingWindowHistogram'),
};
