import { rememberSecret } from './redact.ts';

/** The variable that an `env:NAME` reference names; null for any other text. */
export function envNameOf(reference: string): string | null {
  return reference.startsWith('env:') ? reference.slice('env:'.length) : null;
}

/** `env:NAME` reads that variable (undefined when unset or empty); any other text is the secret itself. */
export function resolveSecret(reference: string): string | undefined {
  const name = envNameOf(reference);
  const secret = name === null ? reference : process.env[name];
  if (typeof secret !== 'string' || secret === '') return undefined;
  rememberSecret(secret);
  return secret;
}
