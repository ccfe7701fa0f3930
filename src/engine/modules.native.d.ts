import type { SourceLocation } from './hooks';
import type { Origin } from './scripts.native';

export function compile(
  code: string,
  origin: Origin,
): [id: number, hasTopLevelAwait: boolean, sourceMapUrl?: string, sourceUrl?: string];
export function checkSyntax(code: string, origin: Origin): void;
export function createSynthetic(name: string, exportNames: string[]): number;
export function setExport(id: number, name: string, value: unknown): void;
/** Attributes are keys and values by turns. The phase is 0 for source, 1 for defer and 2 for evaluation. */
export function requests(id: number): [specifier: string, attributes: string[], phase: number][];
/** Gives the module of each request, in order. */
export function link(id: number, dependencies: number[]): void;
export function setSourceObject(id: number, source: object): void;
export function sourceObject(id: number): object | undefined;
export function instantiate(id: number): void;
export function evaluate(id: number): Promise<void>;
export function namespaceOf(id: number): Record<string, unknown>;
export function isGraphAsync(id: number): boolean;
export function status(id: number): number;
export function errorOf(id: number): unknown;
export function stalledAwaits(id: number): SourceLocation[];
