import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { afterEach, expect, it, vi } from 'vitest';
import { processesNaming } from '../../test/support/processes.ts';
import { describeWithPrograms } from '../../test/support/programs.ts';
import type { ReplayEvent } from '../contract/bundle.ts';
import { runReplay } from './replay.ts';

function replay(script: string, backend = 'process') {
  const events: ReplayEvent[] = [];
  const job = {
    manifest: { finding_id: 'find-1', bundle_path: 'find-1.tar', sha256: '', files: [] },
    entries: [{ path: 'repro.sh', bytes: Buffer.from(script) }],
    access: {},
    sandbox: { backend },
    stateDir: tmpdir(),
  };
  const done = runReplay(job, (event) => events.push(event), new AbortController().signal).then(() => events);
  return { events, done };
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

describeWithPrograms(['ps'], 'runReplay', () => {
  it('kills the whole tree at 120 s, and not before', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const name = randomUUID();
    const { events, done } = replay(`bash -c 'echo up; sleep 1000; :' ${name} & wait`);
    while (events.length < 2) await new Promise((resolve) => setImmediate(resolve));

    vi.advanceTimersByTime(119_999);
    expect(vi.getTimerCount()).toBe(1);
    expect(processesNaming(name)).not.toEqual([]);
    vi.advanceTimersByTime(1);
    expect((await done).slice(-2)).toEqual([
      { event: 'error', data: 'The script was killed at the ceiling of 120 s.' },
      { event: 'end', data: { exit_code: null, status: 'Timeout' } },
    ]);
    expect(processesNaming(name)).toEqual([]);
  });
});

it('says so when auto finds no isolation', async () => {
  vi.stubEnv('PATH', '/nonexistent');
  expect(await replay('true', 'auto').done).toMatchObject([
    { event: 'start', data: { sandbox: 'process' } },
    { event: 'stderr', data: expect.stringContaining('no isolation') },
    { event: 'end', data: { status: 'Pass' } },
  ]);
});

it('is inconclusive, with the cause, when the chosen sandbox does not work', async () => {
  vi.stubEnv('PATH', '/nonexistent');
  expect(await replay('true', 'bubblewrap').done).toMatchObject([
    { event: 'start', data: { sandbox: null } },
    { event: 'error', data: expect.stringContaining('Install the bubblewrap package') },
    { event: 'end', data: { exit_code: null, status: 'Inconclusive' } },
  ]);
});
