/** Both lists are empty if the source cannot be read. */
export function findExports(source: string): [exportNames: string[], reexportedSpecifiers: string[]];
