/**
 * Returns the href, or nothing if it is invalid. `components` receives the protocol's end, the user name's end, the
 * host's start and end, the port, the starts of the path, query and fragment, and the kind of scheme.
 */
export function parse(input: string, base: string | undefined, components: Uint32Array): string | undefined;
/** `part` counts from 0: protocol, host, hostname, port, username, password, pathname, search, hash, href. */
export function update(href: string, part: number, value: string, components: Uint32Array): string | undefined;
export function origin(input: string): string | undefined;
export function idnaToAscii(name: string): string;
export function idnaToUnicode(name: string): string;
