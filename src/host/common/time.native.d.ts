/** The monotonic and the wall clock, in microseconds. */
export function origin(): [monotonic: number, wall: number];
export function millisecondsSince(monotonicOrigin: number): number;
export function nanoseconds(): bigint;
