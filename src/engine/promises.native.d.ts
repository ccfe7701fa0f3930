export function enqueueMicrotask(callback: () => void): void;
export function runMicrotasks(): void;
/** The state is 0 if pending, 1 if fulfilled and 2 if rejected. */
export function promiseDetails(promise: Promise<unknown>): [state: 0 | 1 | 2, result: unknown];
export function markAsHandled(promise: Promise<unknown>): void;
export function setPromiseHooks(init?: Function, before?: Function, after?: Function, settled?: Function): void;
