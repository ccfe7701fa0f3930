'use strict';

const { endScope, enterScope, leaveScope } = require('./async_scope.js');

/**
 * Receives the tasks of one of the loop's handles.
 * @typedef {{ type: string, scope: unknown, hasRef(): boolean } & Partial<Record<HandleTask, () => void>>} HandleOwner
 * @typedef {'onReady' | 'onDeferred' | 'onMessage' | 'onHangup' | 'onClose'} HandleTask
 */

/** @type {(HandleOwner | undefined)[]} indexed by the loop's ids */
const owners = [undefined];

/**
 * @param {number} id
 * @param {HandleOwner} owner
 */
function ownHandle(id, owner) {
  owners[id] = owner;
}

/**
 * @param {number} id
 * @param {HandleTask} task
 */
function runHandleTask(id, task) {
  const owner = /** @type {HandleOwner} */ (owners[id]);
  const { scope } = owner;
  if (task === 'onClose') {
    owners[id] = undefined;
    endScope(scope);
  }
  enterScope(scope);
  owner[task]?.();
  leaveScope(scope);
}

const referencedHandles = () => /** @type {HandleOwner[]} */ (owners.filter((owner) => owner?.hasRef()));

module.exports = { ownHandle, referencedHandles, runHandleTask };
