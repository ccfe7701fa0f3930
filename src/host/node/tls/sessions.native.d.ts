import type { Context } from './contexts.native';

/** After `destroy`, it may not be used. */
export type Session = { readonly brand: unique symbol };
export type Fields = [name: string, value: string][];
export type CertificateFacts = [
  subject: Fields,
  issuer: Fields,
  alternativeNames: Fields,
  isAuthority: boolean,
  keyBits: number,
  validFrom: string,
  validTo: string,
  serialNumber: string,
  publicKey: ArrayBuffer,
  raw: ArrayBuffer,
  isSelfIssued: boolean,
];

export function create(context: Context, isServer: boolean): Session;
export function destroy(session: Session): void;
export function askForCertificate(session: Session, insists: boolean): void;
export function setServerName(session: Session, name: string): void;
export function setProtocols(session: Session, protocols: Uint8Array): void;
/** These two return 0 while they need more input, and -1 at the peer's goodbye. They throw on a protocol error. */
export function shakeHands(session: Session): number;
export function read(session: Session, into: Uint8Array): number;
export function write(session: Session, bytes: Uint8Array): void;
export function shutDown(session: Session): void;
export function giveInput(session: Session, bytes: Uint8Array, size: number): void;
export function takeOutput(session: Session): ArrayBuffer | undefined;

export function verificationFailure(session: Session): [code: string, message: string] | undefined;
/** A certificate and its issuers. */
export function certificates(session: Session, ofPeer: boolean): CertificateFacts[];
export function agreements(
  session: Session,
): [
  version: string,
  protocol: string,
  serverName: string,
  cipher: string,
  standardCipher: string,
  cipherVersion: string,
  diffieHellmanBits: number,
];
