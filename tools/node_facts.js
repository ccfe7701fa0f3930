'use strict';

// Reads, from the Node that runs it, the sources of its library and the data that its C++ would supply.
// Needs --expose-internals.

const { internalBinding } = require('internal/test/binding');
const UNSUPPORTED = require('../src/host/node/realm/unsupported_modules.js');

const DEEPEST_MEMBER = 3;

/** @param {object} object */
const ownFields = (object) =>
  Object.fromEntries(Object.getOwnPropertyNames(object).map((name) => [name, Reflect.get(object, name)]));

/** @param {string} binding */
const numbersOf = (binding) =>
  Object.fromEntries(Object.entries(internalBinding(binding)).filter(([, value]) => typeof value === 'number'));

/** @returns {Record<string, string>} */
function librarySources() {
  const { natives, builtinIds } = internalBinding('builtins');
  // V8's profile viewer is written as ES modules, and serves only `node --prof-process`.
  const ids = builtinIds.filter((/** @type {string} */ id) => !id.startsWith('internal/deps/v8/'));
  return Object.fromEntries(ids.map((/** @type {string} */ id) => [id, natives[id]]));
}

function facts() {
  const { os, fs, crypto, ...otherConstants } = internalBinding('constants');
  const { kMaxLength, kStringMaxLength } = internalBinding('buffer');
  const { version, versions, arch, platform, release } = process;
  // Paths of the machine that built Node, and long lists of its files, are of no use here.
  const variables = Object.entries(process.config.variables).filter(
    ([, value]) => !Array.isArray(value) && !`${value}`.includes('/'),
  );
  return {
    asyncWrap: {
      constants: internalBinding('async_wrap').constants,
      providers: internalBinding('async_wrap').Providers,
    },
    bufferLimits: { kMaxLength, kStringMaxLength },
    cryptoBindingConstants: numbersOf('crypto'),
    cryptoConstants: crypto,
    exitCodes: internalBinding('errors').exitCodes,
    fsConstants: fs,
    hashNames: require('node:crypto').getHashes(),
    optionValues: {
      ...internalBinding('options').getCLIOptionsValues(),
      '--expose-internals': false,
      '--warnings': true,
    },
    osConstants: os,
    otherConstants,
    performanceConstants: ownFields(internalBinding('performance').constants),
    privateSymbolNames: Object.keys(internalBinding('util').privateSymbols),
    processConfig: JSON.stringify({ variables: Object.fromEntries(variables) }),
    processFields: {
      version,
      versions: { ...versions, gyre: require('../package.json').version },
      arch,
      platform,
      release,
    },
    symbolNames: Object.keys(internalBinding('symbols')),
    utilConstants: internalBinding('util').constants,
    uvErrors: [...internalBinding('uv').getErrorMap()],
    v8BindingConstants: numbersOf('v8'),
  };
}

/**
 * Own enumerable names and, for an instance, the methods that it inherits.
 * @param {object} value
 */
function memberNames(value) {
  const names = Object.keys(value);
  if (typeof value === 'function' || Array.isArray(value)) return names;
  for (let base = Object.getPrototypeOf(value); base && base !== Object.prototype; base = Object.getPrototypeOf(base)) {
    names.push(...Object.getOwnPropertyNames(base).filter((name) => name !== 'constructor'));
  }
  return names;
}

/**
 * @param {any} value
 * @returns {import('../src/host/node/realm/shapes.generated').Shape}
 */
function shapeOf(value, depth = 0) {
  if (Object(value) !== value) return typeof value === 'symbol' || typeof value === 'bigint' ? null : value;
  const names = depth < DEEPEST_MEMBER ? memberNames(value).filter((name) => name !== 'rootCertificates') : [];
  const kind = typeof value === 'function' ? 'function' : Array.isArray(value) ? 'array' : 'object';
  return { kind, members: Object.fromEntries(names.map((name) => [name, shapeOf(value[name], depth + 1)])) };
}

function shapes() {
  return {
    shapes: Object.fromEntries(UNSUPPORTED.map((id) => [id, shapeOf(require(`node:${id}`))])),
  };
}

module.exports = { facts, librarySources, shapes };
