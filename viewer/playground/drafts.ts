// What the reader has made of each example. It outlasts a look at another example, and a reload.

import { useEffect, useState } from 'preact/hooks';
import type { Example, Host, Program } from '../protocol.ts';

/** From build/bundle.ts. */
declare const EXAMPLES: Example[];
export const examples = EXAMPLES;

const STORAGE_KEY = 'gyre.drafts';

const blank = (name: string, host: Host, text = ''): Program => ({
  files: [{ name, text }],
  host,
  live: false,
  options: '',
});
export const BLANKS = {
  script: blank('main.js', 'node'),
  module: blank('main.mjs', 'node'),
  page: blank('index.html', 'browser', '<!doctype html>\n<button>Go</button>\n<script>\n\n</script>\n'),
};

/** A start is the path of an example, or a key of `BLANKS`. */
interface Drafts {
  start: string;
  edited: Record<string, Program | undefined>;
  /** Counts the times that a program has been put in the editor. */
  opening: number;
}

export function useDrafts() {
  const [drafts, setDrafts] = useState<Drafts>(
    () =>
      JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? 'null') ?? { start: examples[0].path, edited: {}, opening: 0 },
  );
  useEffect(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(drafts)), [drafts]);
  const { start, edited, opening } = drafts;
  const example = examples.find(({ path }) => path === start);
  const program = edited[start] ?? example?.program ?? BLANKS[start as keyof typeof BLANKS] ?? BLANKS.script;
  return {
    start,
    opening,
    example,
    program,
    isEdited: edited[start] !== undefined,
    open: (next: string) => setDrafts({ start: next, edited, opening: opening + 1 }),
    change: (part: Partial<Program>) =>
      setDrafts({ ...drafts, edited: { ...edited, [start]: { ...program, ...part } } }),
    reset: () => setDrafts({ start, edited: { ...edited, [start]: undefined }, opening: opening + 1 }),
  };
}

export type Draft = ReturnType<typeof useDrafts>;
