export function exit(code: number): never;
export function identity(): [pid: number, parentPid: number, executable: string];
export function credentials(): [
  user: number,
  effectiveUser: number,
  group: number,
  effectiveGroup: number,
  groups: number[],
];
/** The fields of getrusage, with times in microseconds. */
export function resourceUsage(threadOnly: boolean): number[];
export function memoryUsage(): [
  resident: number,
  heapTotal: number,
  heapUsed: number,
  external: number,
  buffers: number,
  heapLimit: number,
];
export function memoryLimits(): [constrained: number, available: number];
/** Returns 0 or a negative errno value. */
export function sendSignal(pid: number, signal: number): number;
export function swapUmask(mask: number): number;
