export type Command = { readonly brand: unique symbol };

export function openHandle(): number;
export function closeHandle(handle: number): void;
export function createCommand(
  file: string,
  args: string[],
  directory: string | Uint8Array,
  environment: string[] | undefined,
  descriptors: number[],
  isDetached: boolean,
  user: number | undefined,
  group: number | undefined,
): Command;
export function spawn(handle: number, command: Command): [pidOrError: number, pipes: number[]];
export function exitOf(handle: number): [code: number, signal: number];
export function run(
  command: Command,
  inputs: ArrayBufferView[],
  milliseconds: number,
  outputBytes: number,
  killSignal: number,
): [error: number, pid: number, code: number, signal: number, outputs: ArrayBuffer[]];
export function catchSignal(handle: number, signal: number): number;
