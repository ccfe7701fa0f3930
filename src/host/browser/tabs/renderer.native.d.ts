// See ./renderer.h. These work only in a renderer process.

/** Ids count through all processes. A tab with no file name has code for its content. */
export function takeTabs(): [id: number, name: string, fileName: string, isHtml: boolean, content: ArrayBuffer][];
/** Sends this to every renderer process of the site, this one included. All take them in one order. */
export function relay(fields: [heading: string, ...parts: Uint8Array[]]): void;
export function takeRelayed(): [heading: string, parts: ArrayBuffer[]][];
/** Gives the objects that have `hostBrand` beside the bytes, or nothing for a value that cannot leave the process. */
export function writeValue(
  value: unknown,
  hostBrand: symbol,
  refuse: (message: string) => never,
): [bytes: ArrayBuffer, objects: object[]] | undefined;
export function readValue(bytes: Uint8Array, objects: object[]): unknown;
export function print(descriptor: 1 | 2, text: string): void;
/** Says that every tab of this process has loaded. */
export function reportLoad(): void;
/** The answer comes only to the process that has the user's input. */
export function haveAllLoaded(): boolean;
