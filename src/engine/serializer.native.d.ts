export function createWriter(): object;
export function writeHeader(writer: object): void;
/** Calls `_writeHostObject` and `_getDataCloneError` on `host`. */
export function writeValue(writer: object, host: object, value: unknown): boolean;
export function writeUint32(writer: object, value: number): void;
export function writeUint64(writer: object, value: bigint): void;
export function writeDouble(writer: object, value: number): void;
export function writeBytes(writer: object, bytes: ArrayBufferView): void;
export function leaveViewsToHost(writer: object, leaves: boolean): void;
export function transferOut(writer: object, id: number, buffer: ArrayBuffer): void;
export function release(writer: object): ArrayBuffer;

export function createReader(source: ArrayBufferView): object;
export function readHeader(reader: object): boolean;
export function formatVersion(reader: object): number;
/** Calls `_readHostObject` on `host`. */
export function readValue(reader: object, host: object): unknown;
export function readUint32(reader: object): number;
export function readUint64(reader: object): [high: number, low: number];
export function readDouble(reader: object): number;
/** Returns the offset at which they start. */
export function skipBytes(reader: object, size: number): number;
export function transferIn(reader: object, id: number, buffer: ArrayBuffer): void;
