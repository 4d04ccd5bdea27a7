// Checks that did not run, or not on everything. Their silence says nothing.
import { posix } from 'node:path';
import type { Basis, Unjudged } from '../engine/report/result.ts';

export function whyUnjudged(
  unjudged: Unjudged[],
  { cap, path }: { cap: string; path: string },
  { package: own }: Pick<Basis, 'package'>,
  isDeleted: boolean,
): string | null {
  const isLeftOut = unjudged.some(({ ecosystem, name, manifest, unknown = [], ...scope }) => {
    if (scope.cap !== cap || (ecosystem && ecosystem !== own?.ecosystem)) return false;
    if (manifest === undefined) return name === undefined || name === own?.name;
    return posix.dirname(manifest) === posix.dirname(path) && (isDeleted || unknown.includes(own?.name ?? ''));
  });
  if (!isLeftOut) return null;
  return own
    ? `The scan could not check ${own.name} against its advisories.`
    : 'The scan did not search all of history.';
}
