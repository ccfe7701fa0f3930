export function isArgumentsObject(value: unknown): boolean;
export function isArrayBuffer(value: unknown): boolean;
export function isAsyncFunction(value: unknown): boolean;
export function isBigIntObject(value: unknown): boolean;
export function isBooleanObject(value: unknown): boolean;
export function isDate(value: unknown): boolean;
export function isExternal(value: unknown): boolean;
export function isGeneratorFunction(value: unknown): boolean;
export function isGeneratorObject(value: unknown): boolean;
export function isMap(value: unknown): boolean;
export function isMapIterator(value: unknown): boolean;
export function isModuleNamespaceObject(value: unknown): boolean;
export function isNativeError(value: unknown): boolean;
export function isNumberObject(value: unknown): boolean;
export function isPromise(value: unknown): boolean;
export function isProxy(value: unknown): boolean;
export function isRegExp(value: unknown): boolean;
export function isSet(value: unknown): boolean;
export function isSetIterator(value: unknown): boolean;
export function isSharedArrayBuffer(value: unknown): boolean;
export function isStringObject(value: unknown): boolean;
export function isSymbolObject(value: unknown): boolean;
export function isWeakMap(value: unknown): boolean;
export function isWeakSet(value: unknown): boolean;
/** Whether it is an object with no internal slots, whatever its prototype is. */
export function isOrdinaryObject(value: unknown): boolean;
/** A key that no reflection or proxy trap can see. The same name gives the same key. */
export function privateSymbol(name: string): symbol;
export function proxyDetails(proxy: object): [target: object | null, handler: object | null];
export function previewEntries(collection: object): [entries: unknown[] | undefined, hasKeys: boolean];
export function ownNonIndexKeys(object: object, filter: number): PropertyKey[];
export function constructorName(object: object): string;
/** Text for any value, made without running the program's code. */
export function describe(value: unknown): string;
export function externalAddress(external: object): bigint;
/** False for a small typed array that still lives on the heap. */
export function hasOwnBuffer(view: ArrayBufferView): boolean;
export function engineExtras(): {
  getContinuationPreservedEmbedderData(): unknown;
  setContinuationPreservedEmbedderData(data: unknown): void;
};
