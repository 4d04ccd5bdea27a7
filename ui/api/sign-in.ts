import type { LoginReply } from '../../src/contract/login.ts';
import { createStore } from '../lib/store.ts';
import { call, token } from './client.ts';

/** Why the link that was opened did not sign in. */
export const linkProblem = createStore<string | null>(null);

export async function signInFromLink(): Promise<void> {
  const code = new URLSearchParams(location.hash.slice(1)).get('login');
  if (code === null) return;
  history.replaceState(null, '', location.pathname + location.search);
  try {
    token.set((await call<LoginReply>('/login', { method: 'POST', body: { code }, bearer: null })).token);
    linkProblem.set(null);
  } catch (error) {
    linkProblem.set((error as Error).message);
  }
}

export async function signInWithToken(pasted: string): Promise<void> {
  const bearer = pasted.trim();
  if (!/^[!-~]+$/.test(bearer)) throw new Error('A token has no spaces or accents. Paste the contents of auth_token.');
  await call('/projects?limit=1', { bearer });
  token.set(bearer);
  linkProblem.set(null);
}
