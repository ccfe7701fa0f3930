'use strict';

const { spawn } = require('node:child_process');

const TIME_LIMIT = 120_000;
const KEPT_OUTPUT = 1 << 20;

/**
 * Runs a program until it ends, the time is up or `isDone(output)` holds, and then ends whatever it has started.
 * @returns {Promise<{ output: string, exit: number | string }>} both streams together, and the code, signal or "timeout"
 */
function runProcess(program, args, { cwd, env, isDone = () => false }) {
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  let timedOut = false;

  const endGroup = () => {
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  };
  const timer = setTimeout(() => {
    timedOut = true;
    endGroup();
  }, TIME_LIMIT);

  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output = (output + text).slice(-KEPT_OUTPUT);
      if (isDone(output)) endGroup();
    });
  }
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', endGroup);
    child.on('close', (code, signal) => {
      clearTimeout(timer);
      resolve({ output, exit: timedOut ? 'timeout' : (code ?? signal) });
    });
  });
}

module.exports = { runProcess };
