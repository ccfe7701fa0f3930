export function setMode(descriptor: number, mode: number): number;
/** An index into `handleTypes` in Node's `internal/util`. */
export function kindOf(descriptor: number): number;
