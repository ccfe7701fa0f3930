/** Returns false if it could not be written. */
export function print(descriptor: 1 | 2, text: string): boolean;
/** Whether anything wants paints recorded. */
export function isObserved(): boolean;
export function recordPaint(visibleText: string): void;
export function exit(code: number): never;
