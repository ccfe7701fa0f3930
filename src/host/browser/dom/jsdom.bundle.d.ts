/** Made by tools/bundle_jsdom.js. Gives a loader for each module that the glue names. */
export function instantiate(
  gyre: object,
  globals: object,
  require: (name: string) => unknown,
): Record<string, () => any>;
