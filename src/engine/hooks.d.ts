/** Resource name, line from 1, start and end columns from 0, and the text of the line. */
export type SourceLocation = [name: string | undefined, line: number, start: number, end: number, text: string];

/** The functions that C++ calls. A host's glue sets them. */
export const hooks: {
  /** Resolves a `require` of anything but gyre's own modules and packages. */
  requireBuiltin?(id: string): any;
  uncaughtError?(error: unknown, location: SourceLocation): void;
  /** Compiling or linking failed, and `error` is about to be thrown. */
  sourceError?(error: unknown, location: SourceLocation): void;
  promiseRejection?(event: 0 | 1, promise: Promise<unknown>, reason: unknown): void;
  prepareStackTrace?(global: object, error: Error, callSites: any[]): unknown;
  importDynamically?(
    referrer: symbol | undefined,
    specifier: string,
    phase: number,
    attributes: string[],
    referrerName: string | undefined,
  ): Promise<unknown>;
  initializeImportMeta?(module: number, meta: object): void;
  evaluateSyntheticModule?(module: number): void;
  rewriteEvalSource?(source: string): string;
  /** Comes before `start`, if the run is traced. */
  startTracing?(): void;
  /** Set while tracing. The glue calls it for an uncaught error, with a position in the source as written. */
  errorReported?(error: unknown, name: string | undefined, line: number, column: number): void;
  start?(...settings: any[]): void;
  runTasks?(): void;
  finish?(): void;
};
