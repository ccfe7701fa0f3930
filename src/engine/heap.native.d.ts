/** These three give their fields in the order of node:v8. */
export function heapStatistics(): number[];
export function codeStatistics(): number[];
export function spaceStatistics(): [name: string, ...sizes: number[]][];
export function isOneByte(text: string): boolean;
export function cachedDataVersionTag(): number;
