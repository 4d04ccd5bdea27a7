// Asks git about a repo that is not ours. No command here runs the repo's hooks, filters or monitors, or fetches.
import { type Child, collectTail, inheritEnv, runChild, startChild } from '../../platform/child.ts';

export class HistoryError extends Error {}

// HOME brings `safe.directory`.
const environment = (): NodeJS.ProcessEnv => ({
  ...inheritEnv('HOME', 'XDG_CONFIG_HOME'),
  GIT_ALLOW_PROTOCOL: 'none',
  LC_ALL: 'C',
});
const SETTINGS = [
  '--no-replace-objects',
  '-c',
  'core.quotePath=false',
  '-c',
  'core.fsmonitor=false',
  '-c',
  'log.follow=false',
  '-c',
  'diff.suppressBlankEmpty=false',
];

/** Null when git says no. */
export async function ask(folder: string, ...args: string[]): Promise<string | null> {
  const { exitCode, stdout, startError } = await runChild('git', ['-C', folder, ...SETTINGS, ...args], {
    env: environment(),
  });
  if (startError) throw new HistoryError(`git could not start (${startError.message})`);
  return exitCode === 0 ? stdout.trim() : null;
}

/** Its output in pieces. Throws at the end if git failed. */
export async function* stream(folder: string, args: string[]): AsyncGenerator<Buffer> {
  const child: Child = startChild('git', ['-C', folder, ...SETTINGS, ...args], { env: environment() });
  const stderr = collectTail(child.process.stderr, 2000);
  try {
    yield* child.process.stdout ?? [];
    if ((await child.exited).exitCode === 0) return;
    const isPartial = /promisor|lazy fetch/.test(stderr());
    throw new HistoryError(
      isPartial ? 'the clone lacks the files of past commits' : `git failed (${stderr().trim().split('\n').at(-1)})`,
    );
  } finally {
    child.kill();
  }
}
