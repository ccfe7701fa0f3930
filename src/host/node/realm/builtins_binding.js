'use strict';

// Where Node's loader of built-in modules gets them from.

const { load, moduleIds } = require('../../../engine/library.native');
const { processConfig } = require('./facts.generated');
const { setInternalLoaders } = require('./realm.js');
const { unsupportedModule } = require('./unsupported.js');
const UNSUPPORTED = require('./unsupported_modules.js');

/** @type {Record<string, (() => unknown) | undefined>} the modules that gyre writes itself */
const REPLACED = {
  timers: () => require('../scheduling/timers_module.js'),
  'internal/timers': () => require('../scheduling/internal_timers_module.js'),
  'internal/process/task_queues': () => require('../scheduling/task_queues_module.js'),
  'internal/worker': () => require('../messaging/worker_module.js'),
  'internal/worker/messaging': () => require('../messaging/worker_module.js'),
  'internal/deps/undici/undici': () => require('../messaging/undici_module.js'),
  ...Object.fromEntries(UNSUPPORTED.map((id) => [id, () => unsupportedModule(id)])),
};

module.exports = {
  builtinIds: moduleIds().filter((id) => !id.startsWith('internal/gyre/')),
  config: processConfig,
  natives: {},
  hasCachedBuiltins: () => true,
  setInternalLoaders,

  /** @param {string} id */
  compileFunction(id) {
    const replace = REPLACED[id];
    if (replace === undefined) return load(id, false);
    return (
      /** @type {unknown} */ _exports,
      /** @type {unknown} */ _require,
      /** @type {{ exports: unknown }} */ module,
    ) => {
      module.exports = replace();
    };
  },
};
