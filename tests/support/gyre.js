'use strict';

const { spawn } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const GYRE = process.env.GYRE ?? path.join(__dirname, '../../build/gyre');
const TIME_LIMIT = 60_000;

/** Runs a program to its end. Colours are off unless `env` says otherwise. */
function runProgram(program, args, { cwd, input = '', env } = {}) {
  const { FORCE_COLOR, NODE_TEST_CONTEXT, ...inherited } = process.env;
  const child = spawn(program, args, {
    cwd,
    env: { ...inherited, ...env },
    timeout: TIME_LIMIT,
    killSignal: 'SIGKILL',
  });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code, signal) => {
      resolve({ ...output, lines: output.stdout.split('\n').slice(0, -1), exit: code ?? signal });
    });
  });
}

const gyre = (args, options) => runProgram(GYRE, args, options);

/** Writes `files`, a map from relative paths to contents, into a folder that is removed after the test. */
function project(t, files) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'gyre-')));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

module.exports = { GYRE, gyre, project, runProgram };
