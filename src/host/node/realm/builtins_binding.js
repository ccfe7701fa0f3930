'use strict';

// Where Node's loader of built-in modules gets them from.

const { load, moduleIds } = require('../../../engine/library.native');
const { processConfig } = require('./facts.generated');
const { setInternalLoaders } = require('./realm.js');
const { unsupportedModule } = require('./unsupported.js');
const UNSUPPORTED = require('./unsupported_modules.js');

// Node's bootstrap is about to replace this.
const engineConsole = Reflect.get(globalThis, 'console');

/**
 * With an inspector, Node's console takes over V8's other methods, such as `timeStamp`. Packages rely on them.
 * @param {any} console
 */
function withEngineMethods(console) {
  for (const name of Object.keys(engineConsole)) console[name] ??= engineConsole[name];
  return console;
}

/** @type {Record<string, ((loadOriginal: () => any) => unknown) | undefined>} the modules that gyre writes itself */
const REPLACED = {
  timers: () => require('../scheduling/timers_module.js'),
  'internal/console/global': (original) => withEngineMethods(original()),
  'internal/timers': () => require('../scheduling/internal_timers_module.js'),
  'internal/process/task_queues': () => require('../scheduling/task_queues_module.js'),
  ...require('../net/modules.js'),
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
    if (replace === undefined) return load(id);
    /** @type {(exports: unknown, require: unknown, module: { exports: unknown }, ...rest: unknown[]) => void} */
    return (_exports, requireBuiltin, module, ...rest) => {
      module.exports = replace(() => {
        const original = { exports: {} };
        load(id)(original.exports, requireBuiltin, original, ...rest);
        return original.exports;
      });
    };
  },
};
