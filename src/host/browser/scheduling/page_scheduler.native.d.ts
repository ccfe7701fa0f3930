// See src/loop/browser_loop.h. Times are milliseconds of program time, and tasks are ids.

/** Gives -1 when the loop has to wait. */
export function nextTask(): number;
export function post(kind: number, delay: number, urgency: number): number;
export function expect(kind: number, latency: number): number;
export function expectAtLatest(kind: number, latency: number): number;
export function startTimer(delay: number, repeats: boolean): number;
export function addMessage(port: number | undefined): number;
export function requestIdle(timeout: number): number;
export function idleDeadline(): number | undefined;
export function frameTime(): number;
export function readClock(): number;
export function setUrgency(task: number, urgency: number): void;
export function cancel(task: number): void;
export function requestFrame(hasCallbacks: boolean): void;
export function hasWork(): boolean;
/** For gyre's own records: unlike a reading, it takes no virtual time. */
export function peekAtClock(): number;
export function openMailPort(): number;
/** No task runs after this one. */
export function stopLoop(): void;
