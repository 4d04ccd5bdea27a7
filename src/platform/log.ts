import { destination, type LevelWithSilent, type Logger, pino } from 'pino';
import { redact } from './redact.ts';

export type { Logger };

/** JSON lines on stderr, each passed through `redact`. */
export function createLogger(level: LevelWithSilent): Logger {
  const stderr = destination({ fd: 2, sync: true });
  // A log that cannot be written, as on a full disk, must not end the daemon.
  stderr.on('error', () => {});
  return pino({ level, base: null, hooks: { streamWrite: redact } }, stderr);
}
