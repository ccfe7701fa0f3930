export function addResource(url: string, mediaType: string, bytes: Uint8Array): void;
export function removeResource(url: string): void;
export function hasResource(url: string): boolean;
export function readResource(url: string): [mediaType: string, bytes: ArrayBuffer] | undefined;
