/** The monotonic and the wall clock, in microseconds. */
export function origin(): [monotonic: number, wall: number];
export function millisecondsSince(monotonicOrigin: number): number;
export function nanoseconds(): bigint;
/** Holds up this thread while that much of the program's time passes. */
export function stall(milliseconds: number): void;
