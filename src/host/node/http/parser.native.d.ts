export type Parser = { readonly brand: unique symbol };
export type Outcome = number | [parsed: number, code: string, reason: string];
export type Notify<Owner> = (owner: Owner, event: number, ...details: any[]) => unknown;

export function create(): Parser;
export function reset(parser: Parser, type: number, largestHead: number, leniencies: number): void;
export function execute<Owner>(
  parser: Parser,
  bytes: ArrayBufferView,
  size: number,
  mostFields: number,
  owner: Owner,
  notify: Notify<Owner>,
): Outcome;
export function finish<Owner>(parser: Parser, owner: Owner, notify: Notify<Owner>): Outcome;
export function setPaused(parser: Parser, paused: boolean): void;
/** Undefined between messages. */
export function progress(parser: Parser): [milliseconds: number, hasHead: boolean, hasBegun: boolean] | undefined;
export function methodNames(): string[];
