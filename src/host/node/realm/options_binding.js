'use strict';

// Node's command-line options, at their defaults but for features that gyre lacks.

const { optionValues } = require('./facts.generated');

for (const feature of ['experimental-ffi', 'experimental-webstorage']) {
  Object.assign(optionValues, { [`--${feature}`]: false, [`--no-${feature}`]: true });
}

module.exports = {
  optionValues,
  getCLIOptionsValues: () => optionValues,
  getCLIOptionsInfo: () => ({ options: new Map(), aliases: new Map() }),
  getOptionsAsFlags: () => [],
  getEmbedderOptions: () => ({}),
  envSettings: {},
  types: {},
};
