/** These start pool work. Its result is an error number, the message of a refusal, or an array. */
export function findAddresses(name: string, family: number, hints: number): number;
export function findNames(family: number, host: string, port: number): number;

export function parseAddress(family: number, text: string): [canonical: string, bytes: number[]] | undefined;
