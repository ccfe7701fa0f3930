export function openDecoder(encoding: string, fatal: boolean): object | undefined;
/** Gives nothing if a fatal decoder meets invalid bytes. */
export function decodeWith(
  decoder: object,
  bytes: ArrayBufferView | ArrayBufferLike,
  flush: boolean,
): string | undefined;
export function columnWidth(codePoint: number): number;
