'use strict';

// Node's library reaches everything native through `internalBinding(name)`. These are gyre's answers.

const { engineExtras } = require('../../../engine/values.native');
const facts = require('./facts.generated');
const { symbols } = require('./symbols.js');
const { unsupported, unsupportedBinding } = require('./unsupported.js');

const ignore = () => {};

/** @type {Record<string, (() => unknown) | undefined>} */
const BINDINGS = {
  ...require('../net/bindings.js'),
  async_context_frame: engineExtras,
  async_wrap: () => require('../scheduling/async_wrap_binding.js'),
  blob: () => require('../text/blob_binding.js'),
  buffer: () => require('../text/buffer_binding.js'),
  builtins: () => require('./builtins_binding.js'),
  cjs_lexer: () => require('../modules/cjs_lexer_binding.js'),
  constants: () => ({
    os: facts.osConstants,
    fs: Object.setPrototypeOf(facts.fsConstants, null),
    crypto: facts.cryptoConstants,
    ...facts.otherConstants,
    // JSON has no Infinity.
    zlib: Object.freeze({ __proto__: null, ...facts.otherConstants.zlib, Z_MAX_CHUNK: Infinity }),
  }),
  contextify: () => require('../modules/contextify_binding.js'),
  credentials: () => require('../process/credentials_binding.js'),
  crypto: () => require('../crypto/crypto_binding.js'),
  encoding_binding: () => require('../text/encoding_binding.js'),
  errors: () => require('../errors/errors_binding.js'),
  fs: () => require('../fs/fs_binding.js'),
  fs_dir: () => require('../fs/fs_dir_binding.js'),
  fs_event_wrap: () => require('../fs/fs_event_binding.js'),
  icu: () => require('../text/icu_binding.js'),
  messaging: () => require('../messaging/messaging_binding.js'),
  module_wrap: () => require('../modules/module_wrap_binding.js'),
  modules: () => require('../modules/packages_binding.js'),
  options: () => require('./options_binding.js'),
  os: () => require('../os/os_binding.js'),
  performance: () => require('../process/performance_binding.js'),
  process_methods: () => require('../process/process_methods_binding.js'),
  serdes: () => require('../v8/serdes_binding.js'),
  string_decoder: () => require('../text/string_decoder_binding.js'),
  symbols: () => symbols,
  task_queue: () => require('../scheduling/task_queue_binding.js'),
  types: () => require('./types_binding.js'),
  url: () => require('../text/url_binding.js'),
  util: () => require('./util_binding.js'),
  uv: () => require('./uv_binding.js'),
  v8: () => require('../v8/v8_binding.js'),
  worker: () => require('../messaging/worker_binding.js').binding,
  zlib: () => require('../zlib/zlib_binding.js'),

  url_pattern: () => ({ URLPattern: unsupported('URLPattern') }),

  // Parts of Node that are switched off, and that its bootstrap still greets.
  config: () => ({
    hasIntl: true,
    hasOpenSSL: true,
    hasInspector: false,
    hasTracing: false,
    isDebugBuild: false,
    bits: 64,
    getDefaultLocale: () => new Intl.Collator().resolvedOptions().locale,
  }),
  diagnostics_channel: () => ({ subscribers: [], linkNativeChannel: ignore }),
  mksnapshot: () => ({ isBuildingSnapshotBuffer: [0] }),
  report: () =>
    unsupportedBinding('process.report', {
      shouldReportOnUncaughtException: () => false,
      setReportOnUncaughtException: ignore,
    }),
  sea: () => ({ isSea: () => false }),
  timers: () => ({ setupTimers: ignore }),
  trace_events: () => ({
    getCategoryEnabledBuffer: () => [0],
    isTraceCategoryEnabled: () => false,
    trace: ignore,
    setTraceCategoryStateUpdateHandler: ignore,
  }),
  wasm_web_api: () => ({ setImplementation: ignore }),
};

/** @param {string} name */
exports.getInternalBinding = (name) => BINDINGS[name]?.() ?? unsupportedBinding(name);
