import type { SourceLocation } from './hooks';

/** The referrer comes back when the code calls import(). */
export type Origin = [name: string, lineOffset: number, columnOffset: number, referrer: symbol | undefined];

export function compileScript(
  code: string,
  origin: Origin,
  cache?: ArrayBufferView,
): [script: object, sourceMapUrl: string | undefined, sourceUrl: string | undefined, rejectedCache: boolean];
/** `global` names a context. With `reportsSource`, what the script throws goes through the `sourceError` hook. */
export function runScript(script: object, global?: object, timeout?: number, reportsSource?: boolean): unknown;
export function compileFunction(
  body: string,
  origin: Origin,
  parameters: string[],
  scopes: object[],
  global?: object,
  cache?: ArrayBufferView,
): [compiled: Function, sourceMapUrl: string | undefined, rejectedCache: boolean];
/** Takes what `compileScript` or `compileFunction` made. */
export function createCodeCache(code: object): ArrayBuffer;
/** Where the error was made, or else where the program is. */
export function locateError(error: unknown): SourceLocation;
export function currentStack(
  limit: number,
): [functionName: string | undefined, scriptId: number, scriptName: string | undefined, line: number, column: number][];
/** Sends the text of each later eval or Function through the `rewriteEvalSource` hook. */
export function rewriteEvalSources(): void;
export function scriptNameOf(fn: Function): string | undefined;
export function scriptHash(source: string): string;
