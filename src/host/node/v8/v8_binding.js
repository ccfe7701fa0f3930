'use strict';

const heap = require('../../../engine/heap.native');
const { v8BindingConstants } = require('../realm/facts.generated');
const { unsupportedBinding } = require('../realm/unsupported.js');

const heapStatisticsBuffer = new Float64Array(heap.heapStatistics().length);
const heapCodeStatisticsBuffer = new Float64Array(4);
const heapSpaceStatisticsBuffer = new Float64Array(4);

module.exports = unsupportedBinding('v8', {
  ...v8BindingConstants,
  heapStatisticsBuffer,
  heapCodeStatisticsBuffer,
  heapSpaceStatisticsBuffer,
  kHeapSpaces: heap.spaceStatistics().map(([name]) => name),
  cachedDataVersionTag: heap.cachedDataVersionTag,
  isStringOneByteRepresentation: heap.isOneByte,
  updateHeapStatisticsBuffer: () => heapStatisticsBuffer.set(heap.heapStatistics()),
  updateHeapCodeStatisticsBuffer: () => heapCodeStatisticsBuffer.set(heap.codeStatistics()),
  /** @param {number} index */
  updateHeapSpaceStatisticsBuffer(index) {
    const [, ...sizes] = heap.spaceStatistics()[index];
    heapSpaceStatisticsBuffer.set(sizes);
  },
});
