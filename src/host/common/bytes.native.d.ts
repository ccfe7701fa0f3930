type Bytes = ArrayBufferView | ArrayBufferLike;

/** Encodings are the numbers in `./encodings.js`. */
export function decode(bytes: Bytes, start: number, end: number, encoding: number): string;
/** Returns the number of bytes written. */
export function encode(text: string, bytes: Bytes, start: number, end: number, encoding: number): number;
export function encodeUtf8Prefix(text: string, target: Bytes): [unitsRead: number, bytesWritten: number];
export function utf8Length(text: string): number;
export function isUtf8(bytes: Bytes): boolean;
export function isAscii(bytes: Bytes): boolean;
export function compare(left: Bytes, right: Bytes): number;
/** Returns -1 if there is no match. */
export function find(haystack: Bytes, needle: Bytes, from: number, forward: boolean): number;
export function move(source: Bytes, sourceStart: number, target: Bytes, targetStart: number, size: number): void;
export function reverseGroups(bytes: Bytes, width: number): void;
export function allocateUninitialized(size: number): ArrayBuffer;
export function alignedOffset(bytes: Bytes, alignment: number): number;
