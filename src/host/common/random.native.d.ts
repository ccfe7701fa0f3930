export function fillRandomly(into: ArrayBufferView): boolean;
