export type Progress = [roomLeft: number, inputLeft: number, failure?: [message: string, errno: number, code: string]];

/** See CodecSettings in codec.h. */
export function open(
  mode: number,
  parameters: number[],
  dictionary: ArrayBufferView | undefined,
  stopsAfterFirstMember?: boolean,
  pledgedSize?: number,
): object;
export function process(stream: object, flush: number, input: Uint8Array, output: Uint8Array): Progress;
/** Returns the id of a request. Until it finishes, the stream may only be closed. */
export function processInPool(stream: object, flush: number, input: Uint8Array, output: Uint8Array): number;
export function reset(stream: object): void;
export function setLevel(stream: object, level: number, strategy: number): void;
export function close(stream: object): void;
export function crc32(bytes: ArrayBufferView, start: number): number;
