export function moduleIds(): string[];
/** Evaluates a module's source to the function that is its body. */
export function load(id: string): Function;
export function loadNative(name: string): object;
