'use strict';

// Runs Node's own bootstrap scripts, with the arguments that its C++ would give them.

const { hooks } = require('../../../engine/hooks');
const { load } = require('../../../engine/library.native');
const { process } = require('./process_object.js');
const { privateSymbols, symbols } = require('./symbols.js');
const { unsupported } = require('./unsupported.js');

const primordials = Object.create(null);
/** @type {any} DOMException, and the dispatch of port messages */
const perContext = {};
/** @type {(name: string) => any} */
let internalBinding;

/**
 * @param {typeof internalBinding} getBinding
 * @param {(id: string) => any} requireBuiltin
 */
function setInternalLoaders(getBinding, requireBuiltin) {
  internalBinding = getBinding;
  hooks.requireBuiltin = requireBuiltin;
}

/** @param {typeof internalBinding} getInternalBinding */
function createRealm(getInternalBinding) {
  for (const name of ['primordials', 'domexception', 'messageport']) {
    load(`internal/per_context/${name}`)(perContext, primordials, privateSymbols, symbols);
  }
  load('internal/bootstrap/realm')(process, unsupported('process._linkedBinding'), getInternalBinding, primordials);
}

/** @param {string} id */
function runBootstrapScript(id) {
  load(id)(process, hooks.requireBuiltin, internalBinding, primordials);
}

module.exports = { createRealm, perContext, runBootstrapScript, setInternalLoaders };
