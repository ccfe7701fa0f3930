import type { SourceLocation } from './hooks';

/** The referrer comes back when the code calls import(). */
export type Origin = [name: string, lineOffset: number, columnOffset: number, referrer: symbol | undefined];

export function compileScript(
  code: string,
  origin: Origin,
): [script: object, sourceMapUrl?: string, sourceUrl?: string];
export function runScript(script: object): unknown;
export function compileFunction(
  body: string,
  origin: Origin,
  parameters: string[],
  scopes: object[],
): [compiled: Function, sourceMapUrl?: string];
/** Where the error was made, or else where the program is. */
export function locateError(error: unknown): SourceLocation;
export function currentStack(
  limit: number,
): [functionName: string | undefined, scriptId: number, scriptName: string | undefined, line: number, column: number][];
/** Sends the text of each later eval or Function through the `rewriteEvalSource` hook. */
export function rewriteEvalSources(): void;
