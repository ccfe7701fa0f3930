/** Both ends of a new channel between threads. */
export function createLinks(): [number, number];
export function closeLink(link: number): void;
/** The loop's port is told of each parcel that has not been unpacked. No port ends the listening. */
export function listen(link: number, port: number | undefined): void;
/** Tells the ports now, and not at the loop's next look. */
export function collect(): void;
/** A link that gets the broadcasts of that name from every thread. */
export function joinAudience(name: string): number;

/**
 * Gives a parcel, which must go to `send`, `drop`, `putFirst` or `broadcast`. `describe` is called before anything is detached,
 * if there are `transfers` or objects that have `hostBrand`. It gives nothing, or a parcel that describes the objects
 * and then the links that go with it.
 */
export function pack(
  value: unknown,
  transfers: ArrayBuffer[] | undefined,
  hostBrand: symbol,
  refuse: (message: string) => never,
  describe: (objects: any[]) => number[],
): number;
export function send(link: number, parcel: number): void;
export function drop(parcel: number): void;
/** Ahead of all that waits on a link that nobody listens to. */
export function putFirst(link: number, parcel: number): void;
export function broadcast(sender: number | undefined, name: string, parcel: number): void;

/** Gives the objects in the order that `describe` saw them. */
export type Revive = (descriptions: any, links: number[]) => object[];
export function hasParcel(link: number): boolean;
/** The oldest parcel that the link's port has been told of. */
export function unpack(link: number, revive: Revive): unknown;
/** Makes what waits on a link that nobody listens to yet ready for unpacking. */
export function collectAtOnce(link: number): void;

/** Where ./plain_wire.js writes and reads. */
export function plainBuffer(): ArrayBuffer;
/** A parcel of the first bytes of that buffer. */
export function packPlain(size: number): number;
/** Moves the oldest parcel to that buffer, if it came from `packPlain`. */
export function takePlain(link: number): boolean;
