'use strict';

const { gyre } = require('../support/gyre.js');

/** The JSON report, with the command's own exit code and messages. */
async function explore(args, options) {
  const { stdout, stderr, exit } = await gyre(['explore', '--json', ...args], options);
  if (!stdout) throw new Error(`gyre explore exited with ${exit}: ${stderr}`);
  return { ...JSON.parse(stdout), stderr, exit };
}

/** Each outcome's lines in one string, sorted. */
const outputsOf = ({ outcomes }) => outcomes.map(({ stdout }) => stdout.join(' ')).sort();

module.exports = { explore, outputsOf };
