// Keeps a machine's advisory database fresh, on request and on its schedule.
import { Cron } from 'croner';
import { ageInDays, STALE_AFTER_DAYS } from '../../advisories/advisory.ts';
import type { AdvisoryProgress, AdvisoryStatus } from '../../contract/dependency.ts';
import { inheritEnv, startChild } from '../../platform/child.ts';
import { packageFile } from '../../platform/package-files.ts';
import { lowerPriority } from '../../platform/priority.ts';
import type { Machine } from '../scan/order.ts';

export type UpdateMessage = { progress: AdvisoryProgress } | { error: string };

type Refreshing = Machine & { closing: AbortSignal };
type State = Pick<AdvisoryStatus, 'updating' | 'error'>;

const LIMIT_MS = 3_600_000;
const NETWORK_ENV = [
  'http_proxy',
  'https_proxy',
  'no_proxy',
  'HTTP_PROXY',
  'HTTPS_PROXY',
  'NO_PROXY',
  'NODE_EXTRA_CA_CERTS',
];

const states = new WeakMap<Machine, State>();

export async function advisoryStatus(machine: Machine): Promise<AdvisoryStatus> {
  const facts = (await import('../../advisories/database.ts')).factsOf(machine.paths.advisories);
  return {
    mirror: machine.config.advisories.mirror,
    updated_at: facts?.updated_at ?? null,
    stale: facts !== null && ageInDays(facts) > STALE_AFTER_DAYS,
    records: facts?.records ?? {},
    ...(states.get(machine) ?? { updating: null, error: null }),
  };
}

/** Does nothing while one is under way. */
export function startAdvisoryUpdate(machine: Refreshing): void {
  const { paths, config, log, closing } = machine;
  closing.throwIfAborted();
  if (states.get(machine)?.updating) return;
  const state: State = { updating: { ecosystem: 'npm', phase: 'download', done: 0, total: 0 }, error: null };
  states.set(machine, state);
  const child = startChild(
    process.execPath,
    [packageFile('dist/update-advisories.js'), paths.advisories, config.advisories.mirror],
    {
      env: inheritEnv(...NETWORK_ENV),
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      signal: closing,
      timeoutMs: LIMIT_MS,
    },
  );
  if (child.process.pid !== undefined) void lowerPriority(child.process.pid);
  let failure: string | undefined;
  child.process.on('message', (message: UpdateMessage) => {
    if ('error' in message) failure = message.error;
    else state.updating = message.progress;
  });
  void child.exited.then(({ exitCode, signal, timedOut }) => {
    state.updating = null;
    if (exitCode === 0) return log.info('The advisories were updated');
    state.error = failure ?? (timedOut ? 'The update took over an hour.' : `The update died (${signal ?? exitCode}).`);
    if (!closing.aborted) log.warn(state.error);
  });
}

/** Follows `[advisories] refresh` until the machine closes. */
export function scheduleAdvisoryUpdates(machine: Refreshing): void {
  const { refresh } = machine.config.advisories;
  if (refresh === undefined) return;
  const job = new Cron(refresh, () => startAdvisoryUpdate(machine));
  machine.closing.addEventListener('abort', () => job.stop());
}
