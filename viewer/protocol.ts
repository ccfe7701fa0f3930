// What the playground's page and its server say to each other.

export const HOSTS = ['node', 'node10', 'browser'] as const;
export type Host = (typeof HOSTS)[number];

export const TOKEN_HEADER = 'x-gyre-token';
export const FILE_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]{0,59}$/u;

export interface Program {
  /** By name, in one folder. The first is the one to run. */
  files: { name: string; text: string }[];
  host: Host;
  live: boolean;
  /** More of gyre's options, such as `--click button`. */
  options: string;
}

/** The body of `POST /explain` and `POST /explore`. The answer is that command's JSON, or a `Refusal`. */
export interface RunRequest extends Program {
  schedule?: string;
}

export interface Refusal {
  error: string;
}

export interface Bilingual {
  en: string;
  zh: string;
}

export interface Example {
  /** Of the file to run, under examples/. */
  path: string;
  group: Bilingual;
  title: Bilingual;
  about: Bilingual;
  /** The files lack their opening comment. */
  program: Program;
}
