// Reads examples/. Its README gives their order, and the comment that opens each says what it shows and how to run it.

import fs from 'node:fs';
import path from 'node:path';
import { type Example, HOSTS, type Host } from '../protocol.ts';
import { joinWords, splitWords } from '../words.ts';

export const EXAMPLES = path.join(import.meta.dirname, '../../examples');
const OPENING_COMMENT = /^(?:(?:\/\/.*\n)+\n|(<!doctype html>\n)<!--\n[\s\S]*?-->\n)/;

export interface Run {
  host: Host;
  live: boolean;
  /** The other options. Paths in them start at the example's folder. */
  options: string[];
}

const read = (file: string) => fs.readFileSync(path.join(EXAMPLES, file), 'utf8');

function runsOf(command: string, file: string): Run[] {
  const [, name, ...options] = splitWords(command.replaceAll(path.join('examples', path.dirname(file), '/'), ''));
  if (options.pop() !== path.basename(file)) throw new Error(`"${command}" does not run ${file}`);
  const take = (option: string, length: number) =>
    options.includes(option) ? options.splice(options.indexOf(option), length).at(-1) : undefined;
  const live = take('--live', 1) !== undefined;
  const usual = name === 'compare' ? HOSTS.join() : file.endsWith('.html') ? 'browser' : 'node';
  const hosts = (take('--host', 2) ?? take('--hosts', 2) ?? usual).split(',') as Host[];
  return hosts.map((host) => ({ host, live, options }));
}

function readExample(file: string, group: Example['group']): Example & { runs: Run[] } {
  const source = read(file);
  const [comment = '', doctype = ''] = OPENING_COMMENT.exec(source) ?? [];
  const paragraphs = comment
    .replace(/^(\/\/ ?|<!.*|-->)/gm, '')
    .trim()
    .split('\n\n');
  if (paragraphs.length !== 3) throw new Error(`${file} must open with English, Chinese and commands`);
  const [[enTitle, ...en], [zhTitle, ...zh], commands] = paragraphs.map((paragraph) => paragraph.split('\n'));
  const runs = commands.flatMap((command) => runsOf(command, file));
  const [folder, name] = [path.dirname(file), path.basename(file)];
  const others = folder === '.' ? [] : fs.readdirSync(path.join(EXAMPLES, folder)).filter((other) => other !== name);
  const files = [
    { name, text: doctype + source.slice(comment.length) },
    ...others.map((other) => ({ name: other, text: read(path.join(folder, other)) })),
  ];
  return {
    path: file,
    group,
    title: { en: enTitle, zh: zhTitle },
    about: { en: en.join(' '), zh: zh.join('') },
    program: { ...runs[0], files, options: joinWords(runs[0].options) },
    runs: runs.filter((run, index) => runs.findIndex(({ host }) => host === run.host) === index),
  };
}

export function readExamples() {
  return read('README.md')
    .split(/^## /m)
    .slice(1)
    .flatMap((section) => {
      const [en, zh] = section.split('\n', 1)[0].split(' · ');
      return [...section.matchAll(/\]\((.+?)\)/g)].map(([, file]) => readExample(file, { en, zh }));
    });
}
