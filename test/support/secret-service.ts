import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export const SECRET_SERVICE_PROGRAMS = ['dbus-run-session', 'gdbus', 'gnome-keyring-daemon', 'secret-tool'];

const SESSION = `
printf test-password | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null &
gdbus wait --session --timeout 60 org.freedesktop.secrets && echo "$DBUS_SESSION_BUS_ADDRESS" && wait`;

/** An unlocked gnome-keyring on a session bus of its own, with a home of its own. */
export async function startSecretService() {
  const home = mkdtempSync(join(tmpdir(), 'assayer-keyring-'));
  const base = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home };
  const session = spawn('dbus-run-session', ['--', 'bash', '-c', SESSION], {
    env: base,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const closed = once(session, 'close');
  const address = await Promise.race([
    once(createInterface(session.stdout), 'line').then(([line]) => line as string),
    closed.then(() => undefined),
  ]);
  if (address === undefined) throw new Error('gnome-keyring did not start');
  const env = { DBUS_SESSION_BUS_ADDRESS: address };

  return {
    env,
    /** Reads a secret with libsecret's own client. */
    lookup: (account: string) =>
      execFileSync('secret-tool', ['lookup', 'service', 'assayer', 'username', account], {
        env: { ...base, ...env },
        encoding: 'utf8',
      }),
    async stop() {
      process.kill(-Number(session.pid), 'SIGKILL');
      await closed;
      rmSync(home, { recursive: true, force: true });
    },
  };
}
