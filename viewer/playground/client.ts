import type { Exploration } from '../exploration.ts';
import { type Refusal, type RunRequest, TOKEN_HEADER } from '../protocol.ts';
import type { Trace } from '../trace.ts';

const TOKEN_KEY = 'gyre.token';

/** Out of the address, where a screenshot would show it. */
function keepToken() {
  if (!location.hash) return;
  sessionStorage.setItem(TOKEN_KEY, location.hash.slice(1));
  history.replaceState(null, '', '/');
}
keepToken();
addEventListener('hashchange', keepToken);

export class Unreachable extends Error {}

async function post(path: string, request: RunRequest, signal: AbortSignal) {
  const headers = { 'content-type': 'application/json', [TOKEN_HEADER]: sessionStorage.getItem(TOKEN_KEY) ?? '' };
  const response = await fetch(path, { method: 'POST', headers, body: JSON.stringify(request), signal }).catch(() => {
    throw new Unreachable();
  });
  const answer = await response.json();
  if (!response.ok) throw new Error((answer as Refusal).error);
  return answer;
}

export const explain = (request: RunRequest, signal: AbortSignal): Promise<Trace> => post('/explain', request, signal);
export const explore = (request: RunRequest, signal: AbortSignal): Promise<Exploration> =>
  post('/explore', request, signal);
