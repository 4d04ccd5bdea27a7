import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { describeWithPrograms } from '../../test/support/programs.ts';
import { SECRET_SERVICE_PROGRAMS, startSecretService } from '../../test/support/secret-service.ts';
import { readFromKeychain, storeInKeychain } from './keychain.ts';

describeWithPrograms(SECRET_SERVICE_PROGRAMS, 'the keychain, against gnome-keyring', () => {
  let service: Awaited<ReturnType<typeof startSecretService>>;
  beforeAll(async () => {
    service = await startSecretService();
    vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', service.env.DBUS_SESSION_BUS_ADDRESS);
  });
  afterAll(() => service.stop());

  it('stores and replaces a secret where other clients find it', async () => {
    await storeInKeychain('key', 'first');
    await storeInKeychain('key', 'sécond 🔑');
    expect(await readFromKeychain('key')).toBe('sécond 🔑');
    expect(service.lookup('key')).toBe('sécond 🔑');
  });

  it('has nothing for an account that was never stored', async () => {
    expect(await readFromKeychain('absent')).toBeUndefined();
  });
});
