/** Shares the two drain flags, and returns the handle that is Ready whenever V8 has posted tasks. */
export function connect(drainFlags: Uint8Array): number;
/** The task's kind is in the low four bits, and its id above them. */
export function nextTask(): number;
export function takeResult(request: number): any;
export function idleMilliseconds(): number;
/** Whether --for has run out. */
export function wasEndedEarly(): boolean;

export function startTimer(delay: number, repeats: boolean): number;
export function refreshTimer(timer: number, delay: number): void;
export function cancelTimer(timer: number): void;
export function referenceTimer(timer: number, referenced: boolean): void;
export function timerSurvivesThrow(timer: number): boolean;
export function timerStartedAt(timer: number): number;

export function addImmediate(): number;
export function cancelImmediate(immediate: number): void;
export function referenceImmediate(immediate: number, referenced: boolean): void;

export function referenceHandle(handle: number, referenced: boolean): void;

export function openPort(): number;
export function closePort(port: number): void;
export function setPortReceiving(port: number, receiving: boolean): void;
export function addMessages(port: number, count: number): void;
export function takeMessage(port: number): boolean;
export function hangUpPort(port: number): void;
