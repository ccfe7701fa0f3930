// Node's library has no types of its own.
declare module 'internal/*';
declare module 'buffer';
declare module 'crypto';
declare module 'fs';
declare module 'path';
declare module 'stream';
declare module 'timers';
declare module 'timers/promises';
declare module 'tty';
declare module 'util';
declare module 'v8';

interface ErrorConstructor {
  captureStackTrace(error: object, above?: Function): void;
}
