// A run executes code as the user, so only the playground's own page may ask for one.

import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { TOKEN_HEADER } from '../protocol.ts';
import { Refused } from './refusal.ts';

/** A foreign site can point its own name at 127.0.0.1, but then that name is in the header. */
export function checkHost({ headers, socket }: IncomingMessage) {
  const ownHosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!ownHosts.includes(headers.host ?? '')) {
    throw new Refused(403, `the playground answers only to ${ownHosts.join(' and ')}`);
  }
}

/** Call it after `checkHost`. The token keeps out other users of the machine, who can send any header. */
export function checkCaller({ headers }: IncomingMessage, token: string) {
  if (headers.origin !== `http://${headers.host}`) throw new Refused(403, "only the playground's page can start a run");
  const [given, expected] = [Buffer.from(String(headers[TOKEN_HEADER])), Buffer.from(token)];
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
    throw new Refused(401, 'the token is missing or out of date; open the address that gyre serve printed');
  }
}
