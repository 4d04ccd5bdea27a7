import { expect, test, vi } from 'vitest';
import { makeFolder } from '../../test/support/folders.ts';
import { processesNaming } from '../../test/support/processes.ts';
import { waitFor } from '../../test/support/wait.ts';
import { runChild } from './child.ts';

/** A shell whose background child lingers, named so that a process list shows it. */
function lingering(then: string) {
  const name = makeFolder();
  const gone = () => waitFor('the group to end', () => processesNaming(name).length === 0);
  return { name, gone, args: ['-c', `sh -c 'sleep 600; :' "$0" & ${then}`, name] };
}

test('a child sees only the environment that it is given', async () => {
  vi.stubEnv('ASSAYER_TEST_SECRET', 'x');
  const { stdout } = await runChild('env', [], { env: { GIVEN: '1' } });
  expect(stdout).toContain('GIVEN=1');
  expect(stdout).not.toContain('ASSAYER_TEST_SECRET');
});

test('input goes in, and the end of the output comes back with the status', async () => {
  const result = await runChild('sh', ['-c', 'cat; exit 3'], { input: `${'a'.repeat(300_000)}end`, maxOutputBytes: 5 });
  expect(result).toMatchObject({ exitCode: 3, stdout: 'aaend', timedOut: false, startError: null });
});

test('a missing program is a result, not a crash', async () => {
  expect(await runChild('assayer-no-such-program', [])).toMatchObject({
    exitCode: null,
    startError: { code: 'ENOENT' },
  });
});

test('descendants end when the child exits', async () => {
  const { args, gone } = lingering('exit 0');
  expect(await runChild('sh', args)).toMatchObject({ exitCode: 0 });
  await gone();
});

test('descendants end at the timeout', async () => {
  const { args, gone } = lingering('wait');
  expect(await runChild('sh', args, { timeoutMs: 200 })).toMatchObject({ timedOut: true, signal: 'SIGKILL' });
  await gone();
});

test('descendants end on abort', async () => {
  const { name, args, gone } = lingering('wait');
  const stopping = new AbortController();
  const result = runChild('sh', args, { signal: stopping.signal });
  await waitFor('the grandchild', () => processesNaming(name).length >= 2);
  stopping.abort();
  expect(await result).toMatchObject({ timedOut: false, signal: 'SIGKILL' });
  await gone();
});
