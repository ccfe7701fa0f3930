'use strict';

// The state behind node:async_hooks. Node's library keeps the id stack; ./async_scope.js reports gyre's own tasks.

const { setPromiseHooks } = require('../../../engine/promises.native');
const { asyncWrap } = require('../realm/facts.generated');
const { startTracking, untracked } = require('./async_scope.js');

const { constants } = asyncWrap;
const hookFields = new Uint32Array(9);
const idFields = new Float64Array(4);
idFields[constants.kAsyncIdCounter] = 1;
idFields[constants.kDefaultTriggerAsyncId] = -1;

/** @type {{ destroy(id: number): void }} */
let nativeHooks;
/** @type {number[]} */
let destroyed = [];
/** @type {FinalizationRegistry<{ id: number, state?: { destroyed: boolean } }> | undefined} */
let collected;

function reportDestroyed() {
  const ids = destroyed;
  destroyed = [];
  for (const id of ids) nativeHooks.destroy(id);
}

/** @param {number} id */
function queueDestroyAsyncId(id) {
  if (destroyed.push(id) === 1) untracked(() => require('./immediates.js').setImmediate(reportDestroyed).unref());
}

const binding = {
  constants,
  Providers: asyncWrap.providers,
  async_hook_fields: hookFields,
  async_id_fields: idFields,
  async_ids_stack: new Float64Array(32),
  /** @type {object[]} */
  execution_async_resources: [],
  queueDestroyAsyncId,
  setPromiseHooks,

  /** @param {typeof nativeHooks} hooks */
  setupHooks(hooks) {
    nativeHooks = hooks;
  },

  // The library calls this whenever the first hook is enabled.
  setCallbackTrampoline: startTracking,

  /**
   * Called only when the id stack is full.
   * @param {number} id
   * @param {number} triggerId
   */
  pushAsyncContext(id, triggerId) {
    const larger = new Float64Array(binding.async_ids_stack.length * 2);
    larger.set(binding.async_ids_stack);
    binding.async_ids_stack = larger;
    const resource = binding.execution_async_resources[hookFields[constants.kStackLength]];
    require('internal/async_hooks').pushAsyncContext(id, triggerId, resource);
  },

  /** @param {number} id */
  popAsyncContext(id) {
    throw new Error(
      `async hook stack has become corrupted (actual: ${idFields[constants.kExecutionAsyncId]}, expected: ${id})`,
    );
  },

  /** @param {number} index */
  executionAsyncResource: (index) => binding.execution_async_resources[index],

  clearAsyncIdStack() {
    binding.execution_async_resources.length = 0;
    hookFields[constants.kStackLength] = 0;
    idFields[constants.kExecutionAsyncId] = idFields[constants.kTriggerAsyncId] = 0;
  },

  /**
   * @param {object} resource
   * @param {number} id
   * @param {{ destroyed: boolean }} [state]
   */
  registerDestroyHook(resource, id, state) {
    collected ??= new FinalizationRegistry((held) => held.state?.destroyed || queueDestroyAsyncId(held.id));
    collected.register(resource, { id, state });
  },
};

module.exports = binding;
