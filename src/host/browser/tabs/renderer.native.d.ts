// See ./renderer.h. These work only in a renderer process.

/** Ids count through all processes. A tab with no file name has code for its content. */
export function takeTabs(): [id: number, name: string, fileName: string, isHtml: boolean, content: ArrayBuffer][];
/** Sends this to every renderer process of the site, this one included. All take them in one order. */
export function relay(heading: string, body: string | ArrayBufferView): void;
export function takeRelayed(): [heading: string, body: ArrayBuffer][];
export function print(descriptor: 1 | 2, text: string): void;
/** Says that every tab of this process has loaded. */
export function reportLoad(): void;
/** The answer comes only to the process that has the user's input. */
export function haveAllLoaded(): boolean;
