'use strict';

const { millisecondsSince, origin } = require('../../common/time.native');
const { idleMilliseconds } = require('../scheduling/scheduler.native');
const { performanceConstants: constants } = require('../realm/facts.generated');
const { unsupported } = require('../realm/unsupported.js');
const { settings } = require('./settings.js');

const milestones = new Float64Array(8).fill(-1);

// Start-up is over before the program's clock begins.
function startPerformanceClock() {
  const [monotonic, wall] = origin();
  settings.timeOrigin = monotonic;
  milestones.fill(monotonic * 1e3);
  milestones[constants.NODE_PERFORMANCE_MILESTONE_TIME_ORIGIN_TIMESTAMP] = wall;
  // The library takes a loop that began at the very origin for one that has not begun.
  milestones[constants.NODE_PERFORMANCE_MILESTONE_LOOP_START] += 1e3;
  milestones[constants.NODE_PERFORMANCE_MILESTONE_LOOP_EXIT] = -1;
}

module.exports = {
  startPerformanceClock,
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
