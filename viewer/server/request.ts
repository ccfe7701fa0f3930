// Turns the body of a request into files and a command line, or refuses it.

import type { IncomingMessage } from 'node:http';
import { FILE_NAME, HOSTS, type RunRequest } from '../protocol.ts';
import { splitWords } from '../words.ts';
import { Refused } from './refusal.ts';

const BODY_LIMIT = 1 << 20;
const FILE_LIMIT = 16;
/** How many values each takes. Those that lift a limit or write a file are left out. */
const OPTIONS = new Map([
  ['--click', 1],
  ['--type', 2],
  ['--at', 1],
  ['--tab', 1],
  ['--process-per', 1],
  ['--for', 1],
  ['--legacy-await', 0],
  ['--seed', 1],
  ['--schedule', 1],
  ['--slack', 1],
]);

export type Command = 'explain' | 'explore';

export interface Job {
  command: Command;
  files: RunRequest['files'];
  /** What follows the command and its limits, up to the name of the file. */
  options: string[];
}

async function readBody(request: IncomingMessage): Promise<Partial<RunRequest>> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > BODY_LIMIT) throw new Refused(413, 'the playground takes programs of up to 1 MiB');
    chunks.push(chunk);
  }
  try {
    return { ...JSON.parse(Buffer.concat(chunks).toString()) };
  } catch {
    throw new Refused(400, 'the request is not JSON');
  }
}

function checkFiles(files: RunRequest['files'] | undefined): asserts files {
  if (!Array.isArray(files) || files.length === 0 || files.length > FILE_LIMIT) {
    throw new Refused(400, `a program has 1 to ${FILE_LIMIT} files`);
  }
  for (const file of files) {
    if (typeof file?.name !== 'string' || typeof file.text !== 'string') {
      throw new Refused(400, 'each file has a name and a text');
    }
    if (!FILE_NAME.test(file.name)) throw new Refused(400, `'${file.name}' is not a plain file name`);
  }
  if (new Set(files.map(({ name }) => name)).size < files.length) throw new Refused(400, 'two files have one name');
}

function checkedOptions(line: string, files: RunRequest['files']): string[] {
  let words: string[];
  try {
    words = splitWords(line);
  } catch (error) {
    throw new Refused(400, (error as Error).message);
  }
  for (let index = 0; index < words.length; index++) {
    const option = words[index];
    const values = OPTIONS.get(option);
    if (values === undefined) {
      throw new Refused(400, `'${option}' is not an option of the playground: ${[...OPTIONS.keys()].join(', ')}`);
    }
    index += values;
    if (index >= words.length) throw new Refused(400, `${option} lacks a value`);
    if (option === '--tab' && !files.some(({ name }) => name === words[index])) {
      throw new Refused(400, `--tab names '${words[index]}', which is not one of the files`);
    }
  }
  return words;
}

export async function readJob(command: Command, request: IncomingMessage): Promise<Job> {
  const { files, host, live, options = '', schedule } = await readBody(request);
  checkFiles(files);
  if (!host || !HOSTS.includes(host)) throw new Refused(400, `the host is one of ${HOSTS.join(', ')}`);
  if (typeof options !== 'string' || options.includes('\0')) throw new Refused(400, 'the options are a line of text');
  if (schedule !== undefined && (typeof schedule !== 'string' || !/^[!-~]+$/.test(schedule)))
    throw new Refused(400, 'the schedule is not a token');
  const time = schedule ? [`--schedule=${schedule}`] : live && command === 'explain' ? ['--live'] : [];
  return { command, files, options: ['--host', host, ...time, ...checkedOptions(options, files)] };
}
