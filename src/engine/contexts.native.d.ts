/** Returns the global object, which names the context. Its properties are those of `sandbox`, and the built-ins. */
export function createContext(
  sandbox: object | undefined,
  allowsEval: boolean,
  allowsWasm: boolean,
  hasOwnMicrotaskQueue: boolean,
): object;
/** Unlike an assignment, this works on a proxy. */
export function setPrivate(object: object, privateKey: symbol, value: unknown): void;
