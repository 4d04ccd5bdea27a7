// The operating system's keychain: Secret Service on Linux, Keychain on macOS, Credential Manager on Windows.
import type { AsyncEntry } from '@napi-rs/keyring';

const SERVICE = 'assayer';

export async function storeInKeychain(account: string, secret: string): Promise<void> {
  await (await entry(account)).setPassword(secret);
}

export async function readFromKeychain(account: string): Promise<string | undefined> {
  return (await (await entry(account)).getPassword()) ?? undefined;
}

async function entry(account: string): Promise<AsyncEntry> {
  // A native module, loaded only by the installs that keep a secret.
  const { AsyncEntry } = await import('@napi-rs/keyring');
  // Unpinned, it falls back to the kernel's keyring, which is lost at reboot.
  return new AsyncEntry(SERVICE, account, { linux: { store: 'secret-service' } });
}
