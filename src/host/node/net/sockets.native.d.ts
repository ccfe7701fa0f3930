/** Streams are named by their handles' ids. A result below zero is an error number. */

export type SharedBuffers = { readonly brand: unique symbol };
export function shareBuffers(reads: Uint8Array, writes: Uint8Array): SharedBuffers;

export function create(carriesDescriptors: boolean): number;
export function adopt(descriptor: number): number;
export function attach(stream: number, socket: number): void;
export function bind(
  stream: number,
  family: number,
  host: string,
  port: number,
  isIpv6Only: boolean,
  sharesPort: boolean,
): number;
export function listen(stream: number, backlog: number): number;
export function connect(stream: number, family: number, host: string, port: number): number;
export function explainRefusal(family: number, host: string, port: number): string;
export function address(stream: number, ofPeer: boolean): number | [host: string, family: number, port: number];
export function setReading(stream: number, reading: boolean): number;
/** The writes return 0 if they are done, and 1 if an event will follow. */
export function writeAssembled(stream: number, buffers: SharedBuffers, size: number): number;
export function writeViews(stream: number, views: ArrayBufferView[], attachedDescriptor: number): number;
export function shutDown(stream: number): number;
export function setOption(stream: number, option: number, value: number): number;
export function setReferenced(stream: number, referenced: boolean): void;
export function close(stream: number): void;

/** The event's kind is in the low three bits, and its value above them. */
export function nextEvent(stream: number, isReady: boolean, buffers: SharedBuffers, readLimit: number): number;
export function copyOfRead(buffers: SharedBuffers, size: number): ArrayBuffer;
export function descriptor(stream: number): number;
export function queuedBytes(stream: number): number;
export function takeAttached(stream: number): number;
