/** Paths count from the site root, and never reach outside it. */
export function hasSiteFile(path: string): boolean;
export function readSiteFile(path: string): ArrayBuffer | undefined;
/** Each header is the bytes of "Name: value". */
export function startRequest(method: string, url: string, headers: Uint8Array[], body: Uint8Array | null): number;
export function cancelRequest(request: number): void;
/** See HttpEvent in src/world/http/http_client.h. */
export function takeEvents(blocks: boolean): [request: number, kind: number, bytes: ArrayBuffer][];
