export type Context = { readonly brand: unique symbol };
type Data = string | ArrayBufferView;

export function create(): Context;
export function setVersions(context: Context, oldest: number, newest: number): void;
export function setOptions(context: Context, options: number): void;
export function setCiphers(context: Context, list: string): void;
export function setCipherSuites(context: Context, list: string): void;
export function setGroups(context: Context, list: string): void;
export function setSignatureAlgorithms(context: Context, list: string): void;
export function allowPartialChains(context: Context): void;
export function addAuthorities(context: Context, pem: Data): void;
export function shareAuthorities(context: Context, source: Context): void;
export function setCertificateChain(context: Context, pem: Data): void;
export function setKey(context: Context, pem: Data, passphrase: Data): void;
export function loadPkcs12(context: Context, archive: Data, passphrase: Data): void;
export function cipherNames(): string[];
