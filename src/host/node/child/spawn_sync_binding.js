'use strict';

const { createCommand, run } = require('./children.native');
const { osConstants } = require('../realm/facts.generated');
const { descriptorFor, signalName } = require('./command.js');
const { Buffer } = require('buffer');

const NO_INPUT = new Uint8Array(0);

/** @param {any} options as child_process.spawnSync has checked them */
function spawn({ file, args, cwd, envPairs, stdio, detached, uid, gid, timeout, maxBuffer, killSignal }) {
  const streams = /** @type {import('./command.js').Stdio[]} */ (stdio);
  const [error, pid, code, signal, outputs] = run(
    createCommand(file, args.map(String), cwd ?? '', envPairs, streams.map(descriptorFor), detached, uid, gid),
    streams.map(({ input }) => input ?? NO_INPUT),
    timeout ?? 0,
    maxBuffer ?? 0,
    killSignal ?? osConstants.signals.SIGTERM,
  );
  const hasRun = pid !== 0;
  return {
    ...(error !== 0 && { error }),
    status: hasRun && signal === 0 ? code : null,
    signal: signalName(signal) ?? null,
    output: hasRun ? streams.map(({ writable }, index) => (writable ? Buffer.from(outputs[index]) : null)) : null,
    pid,
  };
}

module.exports = { spawn };
