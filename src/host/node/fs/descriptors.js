'use strict';

const { createList, note } = require('./descriptors.native');

/** @type {object | undefined} */
let list;

/** From now on, the files that this thread opens end with it. */
function trackDescriptors() {
  list = createList();
}

/** @param {number} descriptor */
function opened(descriptor) {
  if (list !== undefined) note(list, descriptor, true);
  return descriptor;
}

/** @param {number} descriptor */
function closing(descriptor) {
  if (list !== undefined) note(list, descriptor, false);
  return descriptor;
}

module.exports = { closing, opened, trackDescriptors };
