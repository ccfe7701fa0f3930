'use strict';

const { takeResult } = require('./scheduler.native');
const { captureScope, enterLastTime, leaveScope } = require('./async_scope.js');

/** @typedef {{ type: string, scope: unknown, finish(result: any): void }} Request */

/** @type {(Request | undefined)[]} indexed by the loop's ids */
const requests = [undefined];

/**
 * @param {number} id from a native that has started pool work
 * @param {string} type its name in `process.getActiveResourcesInfo`
 * @param {Request['finish']} finish
 */
function whenFinished(id, type, finish) {
  const request = { type, scope: /** @type {unknown} */ (undefined), finish };
  requests[id] = request;
  request.scope = captureScope(type.toUpperCase());
}

/** @param {number} id */
function finishRequest(id) {
  const { scope, finish } = /** @type {Request} */ (requests[id]);
  requests[id] = undefined;
  const result = takeResult(id);
  enterLastTime(scope);
  finish(result);
  leaveScope(scope);
}

const activeRequests = () => requests.filter((request) => request !== undefined);

module.exports = { activeRequests, finishRequest, whenFinished };
