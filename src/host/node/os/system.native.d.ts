// A number in place of a result is a negative errno value.

export function homeDirectory(): string | number;
export function hostName(): string | number;
export function parallelism(): number;
export function freeMemory(): number;
export function totalMemory(): number;
export function setPriority(pid: number, priority: number): number;
export function priority(pid: number): [status: number, priority: number];
export function kernel(): [type: string, version: string, release: string, machine: string];
export function loadAverages(): number[];
export function uptime(): number;
export function processors(): [model: string, speed: number, ...times: number[]][];
export function interfaces():
  | [name: string, address: string, mask: string, family: string, mac: number[], internal: boolean, scope: number][]
  | number;
export function user(): [uid: number, gid: number, name: string, home: string, shell: string] | number;
