import type { SourceLocation } from './hooks';

/** From then on, each reference to `former` leads to the new global. */
export function createGlobal(former?: object): any;
/** These two act on the queue that all created globals share. */
export function enqueueMicrotask(callback: () => void): void;
export function runMicrotasks(): void;
/** The global of the realm in which the object was made. */
export function globalOf(object: object): any;
/** What this library loads, natives included, belongs to that global's realm. */
export function libraryIn(global: object): typeof import('./library.native');
/** Gives nothing unless the callback throws. */
export function attempt(
  callback: Function,
  receiver: unknown,
  args: unknown[],
): [error: unknown, location: SourceLocation] | undefined;
/** Adds hidden, writable properties, each of which gets its value from `create` when it is first read. */
export function defineLazily(target: object, names: string[], create: (name: string) => unknown): void;
/** Calls back with the global of its own caller first. Reach it through a bound function, which has no frame. */
export function callWithCaller(callback: Function, first?: unknown, second?: unknown, third?: unknown): unknown;
