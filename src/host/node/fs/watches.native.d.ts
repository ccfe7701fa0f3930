/** The handle is Ready once for each change. */
export function createQueue(): [queue: object, handle: number];
/** Returns an id for `unwatch`, or a negative errno value. Each change comes with `watcher`. */
export function watch(queue: object, path: string | Uint8Array, watcher: number): number;
export function unwatch(queue: object, id: number): void;
/** The name is empty for the watched file itself. */
export function takeChange(queue: object): [watcher: number, isRename: boolean, nameBytes: number[]];
