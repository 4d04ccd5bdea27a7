// The operating system's keychain: Secret Service on Linux, Keychain on macOS, Credential Manager on Windows.
import { setTimeout } from 'node:timers/promises';
import type { AsyncEntry } from '@napi-rs/keyring';
import { rememberSecret } from './redact.ts';
import { resolveSecret } from './secret-ref.ts';

const SERVICE = 'assayer';
const REFERENCE_PREFIX = 'keychain:';
/** A locked keychain may wait for ever on a prompt that nobody sees. */
const TIMEOUT_MS = 60_000;

/** Gives the reference that stands for the secret in the config file. */
export async function storeInKeychain(account: string, secret: string): Promise<string> {
  rememberSecret(secret);
  await withEntry(account, (entry) => entry.setPassword(secret));
  return REFERENCE_PREFIX + account;
}

export async function readFromKeychain(account: string): Promise<string | undefined> {
  const secret = (await withEntry(account, (entry) => entry.getPassword())) ?? undefined;
  if (secret !== undefined) rememberSecret(secret);
  return secret;
}

/** Like `resolveSecret`, and also takes the references that `storeInKeychain` gives. */
export async function resolveStoredSecret(reference: string): Promise<string | undefined> {
  return reference.startsWith(REFERENCE_PREFIX)
    ? readFromKeychain(reference.slice(REFERENCE_PREFIX.length))
    : resolveSecret(reference);
}

async function withEntry<Result>(account: string, use: (entry: AsyncEntry) => Promise<Result>): Promise<Result> {
  // A native module, loaded only by the installs that keep a secret.
  const { AsyncEntry } = await import('@napi-rs/keyring');
  // Unpinned, it falls back to the kernel's keyring, which is lost at reboot.
  const entry = new AsyncEntry(SERVICE, account, { linux: { store: 'secret-service' } });
  const expiry = setTimeout(TIMEOUT_MS, undefined, { ref: false }).then(() => {
    throw new Error('no answer; it may be locked');
  });
  return Promise.race([use(entry), expiry]);
}
