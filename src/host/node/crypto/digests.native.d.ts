// No result means that OpenSSL failed. A function NAMEInPool returns the id of a request.

/** The other functions take only the name that this gives. */
export function describeDigest(alias: string): [name: string, size: number, isExtendable: boolean] | undefined;
export function startHash(digest: string): object;
export function copyHash(hash: object): object;
export function updateHash(hash: object, bytes: ArrayBufferView): boolean;
export function finishHash(hash: object, size: number): ArrayBuffer | undefined;
export function startHmac(digest: string, key: ArrayBufferView): object;
export function updateHmac(hmac: object, bytes: ArrayBufferView): boolean;
export function finishHmac(hmac: object): ArrayBuffer | undefined;
/** OpenSSL's complaint, if it has one. */
export function checkScrypt(cost: number, blockSize: number, lanes: number, memory: number): string | undefined;
export function equalInConstantTime(left: ArrayBufferView, right: ArrayBufferView): boolean;

export function hash(digest: string, data: ArrayBufferView, size: number): ArrayBuffer | undefined;
export function hashInPool(digest: string, data: ArrayBufferView, size: number): number;
export function hmacInPool(digest: string, key: ArrayBufferView, data: ArrayBufferView): number;
/** Parameters go by OpenSSL's names. */
export function derive(
  kdf: string,
  numberNames: string[],
  numbers: number[],
  byteNames: string[],
  bytes: (string | ArrayBufferView)[],
  size: number,
): ArrayBuffer | undefined;
export function deriveInPool(...args: Parameters<typeof derive>): number;
export function fillRandomly(into: ArrayBufferView): boolean;
export function fillRandomlyInPool(into: ArrayBufferView): number;
