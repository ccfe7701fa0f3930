// tools/node_facts.js reads these from the pinned Node at build time.

/** A primitive stands for itself. */
export type Shape =
  null | boolean | number | string | { kind: 'function' | 'object' | 'array'; members: Record<string, Shape> };

export const shapes: Record<string, Shape>;
