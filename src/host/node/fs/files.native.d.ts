// A negative number is an errno value. Each operation down to `doNothing` has a twin, NAMEInPool, that takes the same
// arguments and returns the id of a request.

type Path = string | Uint8Array;
type Fields = Float64Array | BigInt64Array;
/** A descriptor, a path, or in an array the path of a link that is not to be followed. */
export type Subject = number | Path | [Path];
export type Failure = [errno: number, call: string, path: string];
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
/** A file over the size limit is left open and unread. */
export function readFile(
  file: Subject,
  flags: number,
  sizeLimit: number,
): ArrayBuffer | Failure | [descriptor: number, size: number];
export function writeFile(file: Subject, flags: number, mode: number, content: ArrayBufferView): Failure | undefined;
export function volumeStatus(path: Path): number[] | number;
export function truncate(descriptor: number, size: number): number;
export function flush(descriptor: number, dataOnly: boolean): number;
export function makeDirectory(path: Path, mode: number): number;
/** Gives the first directory that it made, or an empty string. */
export function makeDirectories(path: Path, mode: number): string | Failure;
export function makeTemporaryDirectory(prefix: Path, isUtf8: boolean): string | Failure;
export function removeDirectory(path: Path): number;
export function unlink(path: Path): number;
export function rename(from: Path, to: Path): number;
export function link(existing: Path, path: Path): number;
export function symlink(target: Path, path: Path): number;
export function copyFile(from: Path, to: Path, flags: number): number;
export function changeMode(file: Subject, mode: number): number;
export function changeOwner(file: Subject, user: number, group: number): number;
export function changeTimes(file: Subject, accessed: number, modified: number): number;
export function doNothing(): number;

export function removeTree(path: Path): Failure | undefined;
export function writeText(descriptor: number, text: string, position: number): number;
export function terminalSize(descriptor: number): [columns: number, rows: number] | undefined;
export function workingDirectory(): string | number;
export function changeDirectory(path: Path): number;
