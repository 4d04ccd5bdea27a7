import { createHmac, randomBytes } from 'node:crypto';
import { chmod } from 'node:fs/promises';
import { writeFileAtomic } from '../platform/atomic-file.ts';
import { codeOf } from '../platform/errors.ts';
import { sameSecret } from '../platform/hash.ts';
import { rememberSecret } from '../platform/redact.ts';
import { readText } from '../platform/text.ts';

const LOGIN_CODE_LIFE_MS = 60 * 60 * 1000;

/** The bearer token, and the code in the link that `serve` prints. */
export class Access {
  readonly #token: string;
  #login: { code: string; expiresAt: number } | null = null;

  constructor(token: string) {
    this.#token = token;
    rememberSecret(token);
  }

  accepts(token: string): boolean {
    return sameSecret(token, this.#token);
  }

  /** A name for the key, a colon, and a hash that only the holder of the token can make. */
  seal(value: string): string {
    const keyed = (text: string): string => createHmac('sha256', this.#token).update(text).digest('hex');
    return `${keyed('key name').slice(0, 8)}:${keyed(`value ${value}`).slice(0, 32)}`;
  }

  /** Good once, for an hour. The link holds this and not the token, since a service's output is kept in a journal. */
  issueLoginCode(): string {
    this.#login = { code: randomBytes(16).toString('hex'), expiresAt: Date.now() + LOGIN_CODE_LIFE_MS };
    return this.#login.code;
  }

  /** The token, or null for a wrong, used or expired code. */
  redeemLoginCode(code: string): string | null {
    if (!this.#login || Date.now() > this.#login.expiresAt || !sameSecret(code, this.#login.code)) return null;
    this.#login = null;
    return this.#token;
  }
}

/** Reads the token, creating it on the first launch. */
export async function loadAccess(tokenFile: string): Promise<Access> {
  const saved = await readText(tokenFile).catch((error: unknown) => {
    if (codeOf(error) === 'ENOENT') return '';
    throw error;
  });
  const token = saved.trim() || randomBytes(32).toString('hex');
  if (saved.trim()) await chmod(tokenFile, 0o600);
  else await writeFileAtomic(tokenFile, token);
  return new Access(token);
}
