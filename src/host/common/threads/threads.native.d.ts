/** Nothing on a program's first thread. Call it once. */
export function takeLineage(): [threadId: number, linkToParent: number] | undefined;
export function takeThreadId(): number;
/**
 * The worker gets `link`, and the host's C++ gets `settings`.
 * Gives a link that hangs up when the worker has ended, or the reason why it cannot start.
 */
export function startWorker(
  threadId: number,
  link: number,
  heapBytes: number | undefined,
  settings?: unknown,
): number | string;
export function stopWorker(threadId: number): void;
/** `end` is 0 if it exited or was stopped, 1 if it ran out of memory, and 2 if it failed to start. */
export function joinWorker(threadId: number): [end: 0 | 1 | 2, exitCode: number, failure: string];
/** Lets scripts use this much more of the stack, or as much as the thread has. */
export function useStack(bytes: number): void;
