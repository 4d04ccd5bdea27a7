import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, it } from 'vitest';

/** The full path of a program on PATH. */
export function findProgram(name: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/**
 * A suite that this machine may be unable to run. Given an obstacle, it is skipped and says why; under
 * ASSAYER_TEST_NO_SKIP=1, which CI sets, it fails instead.
 */
export function describeUnless(obstacle: string | undefined, title: string, suite: () => void): void {
  if (obstacle === undefined) {
    describe(title, suite);
  } else if (process.env.ASSAYER_TEST_NO_SKIP === '1') {
    it(title, () => {
      throw new Error(`${obstacle}, and ASSAYER_TEST_NO_SKIP=1 allows no skip`);
    });
  } else {
    process.stderr.write(`Skipped "${title}": ${obstacle}\n`);
    describe.skip(title, suite);
  }
}

/** A suite that needs system programs. Their packages belong in .ci/packages. */
export function describeWithPrograms(programs: string[], title: string, suite: () => void): void {
  const missing = programs.filter((name) => findProgram(name) === undefined);
  describeUnless(missing.length > 0 ? `not on PATH: ${missing.join(', ')}` : undefined, title, suite);
}
