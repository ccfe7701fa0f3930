'use strict';
// Helpers are recognized in stack traces by function name, because bundling takes away their file names.

const { defineProperty } = require('./built_ins.js');

const HELPER_NAME = 'gyre:helper';

/**
 * Marks functions that call the program's code or throw at it, so that its stack traces leave them out.
 * @param {Function[]} helpers
 */
function hideFrames(...helpers) {
  for (let i = 0; i < helpers.length; i++) defineProperty(helpers[i], 'name', { value: HELPER_NAME });
}

/** @param {Function[]} classes Their constructors, methods and getters are all hidden. */
function hideClassFrames(...classes) {
  for (const { prototype } of classes) {
    for (const { value, get } of Object.values(Object.getOwnPropertyDescriptors(prototype))) hideFrames(value ?? get);
  }
}

/** @param {{ getFunctionName(): string | null }} callSite */
function isHelperFrame(callSite) {
  return callSite.getFunctionName() === HELPER_NAME;
}

module.exports = { hideClassFrames, hideFrames, isHelperFrame };
