/** These work only in a traced run. ./probes.h explains them. */

export function recordingFlag(): ArrayBuffer;
export function beginScript(name: string, source: string, isEval: boolean): boolean;
export function addScope(
  kind: string,
  name: string,
  parent: number | undefined,
  traits: [usesEval: boolean, usesForAwait: boolean, canSuspend: boolean],
  names: string[],
  kinds: string[],
  readyAt: number[],
  areInReader: boolean[],
  areReassigned: boolean[],
): number;
export function addProbe(
  start: number,
  end: number,
  scope: number,
  outerScope: number | undefined,
  valueScopes: number[],
  valueNames: string[],
): number;
export function endScript(insertions: number[]): void;

export function enter(probe: number, reader: unknown, receiver: unknown, ...values: unknown[]): number;
export function reach(probe: number, frame: number, reader: unknown, ...values: unknown[]): void;
export function update(probe: number, frame: number, reader: unknown, ...values: unknown[]): void;
export function iterate(probe: number, frame: number, reader: unknown, ...values: unknown[]): number;
export function unfold(frame: number, iterations: number): number;
export function caught(frame: number, error: unknown): void;
export function suspend(probe: number, frame: number, operand: unknown, isAwait: boolean): void;
export function setResult(frame: number, result: unknown): void;
export function leave(frame: number, result: unknown): void;

export function tickQueued(): number;
export function tickStarted(job: number): void;
export function errorReported(error: unknown, script: string | undefined, line: number, column: number): void;
export function listenerAdded(type: string): number;
export function listenerRemoved(job: number): void;
export function dispatching(type: string): void;
