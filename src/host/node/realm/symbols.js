'use strict';

// The keys that Node's library shares with its bindings.

const { privateSymbol } = require('../../../engine/values.native');
const { privateSymbolNames, symbolNames, utilConstants } = require('./facts.generated');

/** @type {Record<string, symbol>} */
const symbols = Object.fromEntries(symbolNames.map((name) => [name, Symbol(name)]));
/** @type {Record<string, symbol>} */
const privateSymbols = Object.fromEntries(privateSymbolNames.map((name) => [name, privateSymbol(name)]));

const transferModes = {
  kTransferable: utilConstants.kTransferable,
  kCloneable: utilConstants.kCloneable,
};

module.exports = { privateSymbols, symbols, transferModes };
