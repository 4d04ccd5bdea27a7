import { setFlagsFromString } from 'node:v8';
import { type Daemon, startDaemon } from '../api/daemon.ts';
import { isLoopback } from '../api/guards.ts';
import type { AppOptions } from '../app/open-app.ts';
import { sourceCodeDestination } from '../app/setup/ai-settings.ts';
import { isSetupComplete } from '../app/setup/setup.ts';
import type { Config } from '../config/schema.ts';
import { untilSignal } from './signals.ts';

function whereSourceGoes(ai: Config['ai']): string {
  if (ai.runtime === 'none') return 'AI is off: source code stays on this machine.';
  return `AI is set to ${ai.runtime}: source code given to it is sent to ${sourceCodeDestination(ai)}.`;
}

export function announce({ app, url, loginLink }: Daemon, setupOnly = false): void {
  const lines = [
    `Assayer is listening on ${url}${setupOnly ? ' for setup only' : ''}`,
    ...(setupOnly ? [] : [`Log in (once, within an hour): ${loginLink()}`]),
    `API token: ${app.paths.tokenFile}`,
    ...(isSetupComplete(app)
      ? []
      : [`There is no ${app.paths.configFile} yet: the defaults apply, and setup is open.`]),
    whereSourceGoes(app.config.ai),
    ...(isLoopback(app.address.host) ? [] : [`Other machines can reach ${app.address.host}, without TLS.`]),
  ];
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** Resolves once SIGINT, SIGTERM or SIGHUP has closed the daemon. A second signal skips the runs' grace period. */
export function closeOnSignal(daemon: Daemon): Promise<void> {
  return untilSignal((hurry, signal) => {
    const closed = daemon.close(hurry);
    daemon.app.log.info({ signal, runs: daemon.app.queue.runs().length }, 'Shutting down');
    return closed;
  });
}

export async function serve(options: AppOptions): Promise<void> {
  // By default V8 lets the heap reach four times what is in use before it collects, as a long list soon makes it do.
  setFlagsFromString('--heap-growing-percent=50');
  const daemon = await startDaemon(options);
  const closed = closeOnSignal(daemon);
  announce(daemon, options.setupOnly);
  await closed;
}
