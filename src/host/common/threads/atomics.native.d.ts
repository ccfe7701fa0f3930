/** The others may be called only if this is true. */
export function takesTurns(): boolean;
export function touch(mayBePolling: boolean): void;
/** False on a timeout. */
export function waitForNotify(array: ArrayBufferView, byteOffset: number, milliseconds: number): boolean;
export function notify(array: ArrayBufferView, byteOffset: number, most: number): number;
