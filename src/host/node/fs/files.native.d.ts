// A negative number is an errno value. Each operation down to `doNothing` has a twin, NAMEInPool, that takes the same
// arguments and returns the id of a request.

type Path = string | Uint8Array;
type Fields = Float64Array | BigInt64Array;
/** A file over the size limit has no content, and its status is a descriptor that is still open. */
export type WholeFile = [status: number, failedCall: string, content: ArrayBuffer | undefined, size: number];
export type Listing = [folder: string, names: string[], types: number[]];

export function open(path: Path, flags: number, mode: number): number;
export function close(descriptor: number): number;
export function access(path: Path, mode: number): number;
/** A negative position means the descriptor's own. */
export function read(descriptor: number, into: ArrayBufferView, position: number | bigint): number;
export function write(descriptor: number, from: ArrayBufferView, position: number | bigint): number;
export function status(path: Path, followLink: boolean, asBigInts: boolean, into: Fields): number;
export function descriptorStatus(descriptor: number, asBigInts: boolean, into: Fields): number;
/** Unless `isUtf8`, each character of a name is one byte. */
export function readLink(path: Path, isUtf8: boolean): string | number;
export function realPath(path: Path, isUtf8: boolean): string | number;
export function list(root: Path, recursive: boolean, isUtf8: boolean): [status: number, failedPath: string, Listing[]];
export function readFile(path: Path, flags: number, sizeLimit: number): WholeFile;
export function doNothing(): number;

export function readDescriptor(descriptor: number, sizeLimit: number): WholeFile;
export function writeText(descriptor: number, text: string, position: number): number;
export function terminalSize(descriptor: number): [columns: number, rows: number] | undefined;
export function workingDirectory(): string | number;
export function changeDirectory(path: Path): number;
