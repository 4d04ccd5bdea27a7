// The advisory database as the commands see it.
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { AdvisoryFacts } from '../../advisories/advisory.ts';
import { statePaths } from '../../config/paths.ts';
import type { AdvisoryProgress } from '../../contract/dependency.ts';

export interface StateOptions {
  stateDir?: string;
  config?: string;
}

/** What a scan matches against: what was named, or else the database in the usual state directory, if it is there. */
export async function advisoriesToUse(named: string | undefined): Promise<string | undefined> {
  if (named === undefined) return [statePaths().advisories].find(existsSync);
  if (!existsSync(named)) throw new Error(`--advisories: there is no ${named}.`);
  const isUsable = statSync(named).isDirectory() || (await import('../../advisories/database.ts')).factsOf(named);
  if (!isUsable) throw new Error(`--advisories: ${named} is neither a folder of OSV records nor an advisory database.`);
  return resolve(named);
}

export async function storedAdvisories(options: StateOptions): Promise<{ path: string; facts: AdvisoryFacts | null }> {
  const path = statePaths(options).advisories;
  return { path, facts: (await import('../../advisories/database.ts')).factsOf(path) };
}

export async function updateStoredAdvisories(
  options: StateOptions & { mirror?: string },
  onStart: (mirror: string) => void,
  onProgress: (progress: AdvisoryProgress) => void,
): Promise<void> {
  const [{ loadConfig }, { Mirror }, { updateAdvisories }] = await Promise.all([
    import('../../config/load.ts'),
    import('../../config/schema.ts'),
    import('../../advisories/update.ts'),
  ]);
  const paths = statePaths(options);
  const { data: mirror, error } = Mirror.safeParse(
    options.mirror ?? (await loadConfig(paths.configFile)).advisories.mirror,
  );
  if (error) throw new Error(`--mirror ${error.issues[0]?.message}.`);
  onStart(mirror);
  await updateAdvisories(paths.advisories, mirror, onProgress);
}
