'use strict';

// The histograms of perf_hooks. Values fall into the buckets of an HdrHistogram, of which only the used ones are kept.

const { nanoseconds } = require('../../common/time.native');
const { codedError } = require('../errors/coded_error.js');
const { markOwn, sharedInThreadOnly } = require('../messaging/own_objects.js');
const { unsupported, unsupportedMembers } = require('../realm/unsupported.js');

const LARGEST_INT64 = 2n ** 63n - 1n;

class Histogram {
  /** @type {Map<number, number>} counts, by the lowest value of each bucket */
  #buckets = new Map();
  #count = 0;
  #exceeds = 0;
  /** @type {bigint | undefined} */
  #lastReading;
  #highest;
  #narrowest;
  #significantBits;

  /**
   * @param {number | bigint} lowest
   * @param {number | bigint} highest
   * @param {number} figures
   */
  constructor(lowest, highest, figures, halfLife = 0) {
    if (halfLife > 0) unsupported("The 'halfLife' option of perf_hooks.createHistogram")();
    markOwn(this, sharedInThreadOnly('Histogram'));
    this.#highest = highest;
    this.#narrowest = 2 ** (lowest.toString(2).length - 1);
    this.#significantBits = Math.ceil(Math.log2(2 * 10 ** figures));
  }

  /** @param {number | bigint} value */
  record(value) {
    if (value < 1 || value > LARGEST_INT64) throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'value is out of range');
    if (value > this.#highest) this.#exceeds++;
    else this.#add(Number(value), 1);
  }

  recordDelta() {
    const now = nanoseconds();
    if (this.#lastReading !== undefined && now > this.#lastReading) this.record(now - this.#lastReading);
    this.#lastReading = now;
  }

  /** @type {(value: number | bigint, interval: number | bigint) => void} */
  recordCorrected(value, interval) {
    this.record(value);
    if (value > this.#highest || interval < 1) return;
    const step = Number(interval);
    for (let missed = Number(value) - step; missed >= step; missed -= step) this.record(missed);
  }

  /** @param {Histogram} other */
  add(other) {
    this.#exceeds += other.#exceeds;
    for (const [value, count] of [...other.#buckets]) if (value <= this.#highest) this.#add(value, count);
  }

  /** @param {Histogram} other */
  subtract(other) {
    this.#exceeds = Math.max(this.#exceeds - other.#exceeds, 0);
    for (const [value, count] of [...other.#buckets]) this.#add(value, -Math.min(count, this.countAt(value)));
  }

  reset() {
    this.#buckets.clear();
    this.#count = this.#exceeds = 0;
    this.#lastReading = undefined;
  }

  count = () => this.#count;
  exceeds = () => this.#exceeds;
  min = () => Number(this.minBigInt());
  max = () => (this.#count === 0 ? 0 : this.percentile(100));
  countBigInt = () => BigInt(this.#count);
  exceedsBigInt = () => BigInt(this.#exceeds);
  minBigInt = () => (this.#count === 0 ? LARGEST_INT64 : BigInt(this.#ranks()[0][0]));
  maxBigInt = () => BigInt(this.max());
  mean = () => this.#moment(1, 0);
  stddev = () => Math.sqrt(this.#moment(2));
  skewness = () => (this.#count < 3 ? 0 : this.#moment(3) / this.#moment(2) ** 1.5 || 0);
  kurtosis = () => (this.#count < 4 ? 0 : this.#moment(4) / this.#moment(2) ** 2 - 3 || 0);
  // Without a half-life there is no moving average.
  ewmaMean = () => 0;
  ewmaStddev = () => 0;
  ewmaErrorRate = () => 0;

  /** @param {number} value */
  countAt(value) {
    return this.#buckets.get(this.#bucketOf(value)) ?? 0;
  }

  /** @param {number} value */
  cdf(value) {
    return (this.#ranks().findLast(([lowest]) => lowest <= value)?.[1] ?? 0) / this.#count || 0;
  }

  /** @param {number} percent */
  percentile(percent) {
    const wanted = Math.round((percent / 100) * this.#count);
    const [lowest] = this.#ranks().find(([, rank]) => rank >= wanted) ?? [0];
    return lowest + this.#widthAt(lowest) - 1;
  }

  /** @param {number} percent */
  percentileBigInt(percent) {
    return BigInt(this.percentile(percent));
  }

  /** @type {(into: Map<number, number>, percents: Float64Array) => void} */
  percentilesAt(into, percents) {
    for (const percent of percents) into.set(percent, this.percentile(percent));
  }

  /**
   * At 0, 50, 75 and so on, until the last bucket is reached.
   * @param {Map<number, unknown>} into
   * @param {(value: number) => unknown} [convert]
   */
  percentiles(into, convert = Number) {
    let percent = 0;
    const ranks = this.#ranks();
    for (const [lowest, rank] of ranks) {
      while (percent <= (100 * rank) / this.#count) {
        into.set(percent, convert(lowest));
        percent += (100 - percent) / 2;
        if (rank === this.#count) break;
      }
    }
    into.set(100, convert(ranks.at(-1)?.[0] ?? 0));
  }

  /** @param {Map<number, unknown>} into */
  percentilesBigInt(into) {
    this.percentiles(into, BigInt);
  }

  /** @param {number} value */
  #widthAt(value) {
    return Math.max(this.#narrowest, 2 ** (Math.floor(Math.log2(value)) + 1 - this.#significantBits));
  }

  /** @param {number} value */
  #bucketOf(value) {
    return value - (value % this.#widthAt(value));
  }

  /** @type {(value: number, count: number) => void} */
  #add(value, count) {
    const total = this.countAt(value) + count;
    if (total === 0) this.#buckets.delete(this.#bucketOf(value));
    else this.#buckets.set(this.#bucketOf(value), total);
    this.#count += count;
  }

  /** Each bucket in order, with the number of values in it or below. */
  #ranks() {
    let rank = 0;
    return [...this.#buckets]
      .sort(([left], [right]) => left - right)
      .map(([lowest, count]) => {
        rank += count;
        return [lowest, rank];
      });
  }

  /** @type {(power: number, centre?: number) => number} */
  #moment(power, centre = this.mean()) {
    let sum = 0;
    for (const [lowest, count] of this.#buckets) {
      sum += count * (lowest + Math.floor(this.#widthAt(lowest) / 2) - centre) ** power;
    }
    return sum / this.#count;
  }
}

Object.assign(Histogram, unsupportedMembers('Histogram', ['import']));
Object.assign(
  Histogram.prototype,
  unsupportedMembers(
    'Histogram',
    'cliffsD cohensD export ksTest linearBuckets logBuckets mannWhitneyTest meanCI percentileCI qrde welchTest'.split(
      ' ',
    ),
  ),
);

// Records the time between the runs of an interval timer.
class DelayHistogram extends Histogram {
  #resolution;
  /** @type {unknown} */
  #timer;

  /**
   * @param {number} resolution
   * @param {boolean} samplesEachTurn
   */
  constructor(resolution, samplesEachTurn) {
    if (samplesEachTurn) unsupported("The 'samplePerIteration' option of perf_hooks.monitorEventLoopDelay")();
    super(1000, LARGEST_INT64, 3);
    this.#resolution = resolution;
  }

  start() {
    this.#timer = require('timers')
      .setInterval(() => this.recordDelta(), this.#resolution)
      .unref();
  }

  stop() {
    require('timers').clearInterval(this.#timer);
  }
}

module.exports = { DelayHistogram, Histogram };
