// Runs one job as a child process, in a folder of its own and within limits.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Refused } from './refusal.ts';
import type { Command, Job } from './request.ts';

const RUNS_AT_ONCE = 2;
/** Both commands stop themselves well before this, with a report. */
const KILL_AFTER_SECONDS = 15;
const REPORT_LIMIT = 128 << 20;
const MESSAGE_LIMIT = 4096;
const COMMANDS: Record<Command, string[]> = {
  explain: ['explain', '--format', 'json', '--max-steps', '250000', '--max-memory', '1024'],
  explore: ['explore', '--json', '--time', '5', '--run-limit', '2', '--jobs', '1', '--heap-limit', '512'],
};

/** What ends each run under way, and removes its folder. */
const running = new Set<() => void>();

export function stopAllRuns() {
  for (const stop of running) stop();
}

function killGroup(leader: number | undefined) {
  try {
    if (leader) process.kill(-leader, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

/** @returns the command's JSON */
export async function run({ command, files, options }: Job, abandoned: AbortSignal): Promise<Buffer> {
  if (running.size >= RUNS_AT_ONCE) throw new Refused(429, `${RUNS_AT_ONCE} runs are under way; try again in a moment`);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gyre-playground-'));
  let pid: number | undefined;
  const stop = () => {
    killGroup(pid);
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  running.add(stop);
  try {
    for (const { name, text } of files) fs.writeFileSync(path.join(folder, name), text);
    // In a group of its own, so that what it starts ends with it. The user's environment can hold secrets.
    const child = spawn(process.execPath, [...COMMANDS[command], ...options, '--', files[0].name], {
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: folder, TMPDIR: folder },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    pid = child.pid;
    child.on('exit', () => killGroup(pid));

    const { promise: overLimit, reject } = Promise.withResolvers<never>();
    const late = new Refused(422, `the run was stopped after ${KILL_AFTER_SECONDS} s`);
    const timer = setTimeout(reject, KILL_AFTER_SECONDS * 1000, late);
    abandoned.addEventListener('abort', () => reject(new Refused(499, 'the page went away')));
    const report: Buffer[] = [];
    let size = 0;
    let message = '';
    child.stdout.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > REPORT_LIMIT) reject(new Refused(422, `the report is larger than ${REPORT_LIMIT >> 20} MiB`));
      else report.push(chunk);
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      message = (message + text).slice(-MESSAGE_LIMIT);
    });

    const [code, signal] = await Promise.race([once(child, 'close'), overLimit]).finally(() => clearTimeout(timer));
    const json = Buffer.concat(report);
    if (!signal && json.subarray(-8).toString().trimEnd().endsWith('}')) return json;
    throw new Refused(422, message.replace(/^gyre: /, '').trim() || `the run ended with ${signal ?? `code ${code}`}`);
  } finally {
    running.delete(stop);
    stop();
  }
}
