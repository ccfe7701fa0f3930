/**
 * Objects that have the private symbol `hostBrand` are left to `copyHostObjects`, which is called once, before anything
 * is detached. `refuse` must throw.
 */
export function clone(
  value: unknown,
  transfers: ArrayBuffer[],
  hostBrand: symbol,
  refuse: (message: string) => never,
  copyHostObjects: (objects: any[]) => object[],
): unknown;
/** From then on nothing can detach the buffer. */
export function setDetachKey(buffer: ArrayBuffer, key: unknown): void;
