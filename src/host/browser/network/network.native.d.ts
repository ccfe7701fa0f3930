/** False in a tab, which must ask the network process for its site's files. */
export function hasSite(): boolean;
/** Paths count from the site root, and never reach outside it. A folder's gives that of its index. */
export function findSiteFile(path: string): string;
export function readSiteFile(path: string): ArrayBuffer | undefined;
/** Each header is the bytes of "Name: value". */
export function startRequest(method: string, url: string, headers: Uint8Array[], body: Uint8Array | null): number;
export function cancelRequest(request: number): void;
/** See HttpEvent in src/world/http/http_client.h. */
export function takeEvents(blocks: boolean): [request: number, kind: number, bytes: ArrayBuffer][];
