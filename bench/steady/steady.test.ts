// Each benchmark of faults in a short, seeded form, run as its command is.
import { existsSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { runChild } from '../../src/platform/child.ts';
import { packageFile } from '../../src/platform/package-files.ts';
import { isLongRun } from '../../test/support/long-run.ts';
import { describeUnless } from '../../test/support/programs.ts';
import { EXTREMES } from './extremes.ts';

/** Bounds a hang. The child is stopped first, so that a failure shows how far it came. */
const LIMIT_MS = 300_000;

async function node(...args: string[]): Promise<string> {
  const options = { cwd: packageFile(), timeoutMs: LIMIT_MS - 20_000 };
  const { exitCode, timedOut, stdout, stderr } = await runChild(process.execPath, args, options);
  expect({ exitCode, timedOut }, stdout + stderr).toEqual({ exitCode: 0, timedOut: false });
  return stdout;
}

const bench = (command: string) => node('bench/.build/main.js', ...command.split(' '));

// Any command bundles the benchmarks.
beforeAll(() => node('scripts/bench.mjs', '--help'), LIMIT_MS);

test('mutated sources, models, profiles and config files give a result or a clear error', {
  timeout: LIMIT_MS,
}, async () => {
  const table = await bench('fuzz --rounds 2 --seed 3');
  // Each reader both accepted and refused some, so the inputs reach past its first check.
  expect(table.match(/^\w+ +\d+ +[1-9]\d* +[1-9]\d* +0 /gm), table).toHaveLength(5);
});

test.each(Object.keys(EXTREMES))(
  'a scan of extreme %s ends, hides no flaw beside it, and never looks safe',
  { timeout: LIMIT_MS },
  async (input) => {
    expect(await bench(`extremes ${input} --scale 0.05`)).toMatch(/^0 faults/m);
  },
);

describeUnless(existsSync('/proc/self/environ') ? undefined : 'there is no /proc', 'a daemon under load', () => {
  // These seeds stop it well inside a scan and a pentest, and the first also while it saves a setup.
  test.each([['SIGKILL', '--kills 3 --seed 48'], ...(isLongRun ? [['SIGTERM', '--kills 2 --seed 43']] : [])])(
    'loses nothing that it acknowledged, and leaves nothing behind, after %s',
    { timeout: LIMIT_MS },
    async (signal, flags) => {
      expect(await bench(`kills --signal ${signal} ${flags}`)).toMatch(/writes: 0 faults/);
    },
  );
});
