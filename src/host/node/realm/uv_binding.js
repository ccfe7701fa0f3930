'use strict';

const { uvErrors } = require('./facts.generated');

/** @type {Record<string, number>} */
const errorNumbers = Object.fromEntries(uvErrors.map(([errno, [name]]) => [`UV_${name}`, errno]));

/** @type {(errno: number, part: 0 | 1) => string} */
const describe = (errno, part) =>
  uvErrors.find(([known]) => known === errno)?.[1][part] ?? `Unknown system error ${errno}`;

module.exports = {
  ...errorNumbers,
  errorNumbers,
  getErrorMap: () => new Map(uvErrors),
  errname: (/** @type {number} */ errno) => describe(errno, 0),
  getErrorMessage: (/** @type {number} */ errno) => describe(errno, 1),
};
