import { type StateOptions, storedAdvisories, updateStoredAdvisories } from '../app/dependencies/advisory-file.ts';
import { plural } from '../formats/words.ts';
import { progressBar } from './progress-bar.ts';

export async function advisoriesStatus(flags: StateOptions): Promise<void> {
  const { path, facts } = await storedAdvisories(flags);
  if (!facts) throw new Error(`There is no advisory database at ${path}. \`assayer advisories update\` gets one.`);
  const counts = Object.entries(facts.records).map(
    ([ecosystem, count]) => `  ${ecosystem}: ${plural(count, 'record')}`,
  );
  process.stdout.write(`${[`${path}, updated ${new Date(facts.updated_at).toISOString()}`, ...counts].join('\n')}\n`);
}

export async function updateAdvisories(flags: StateOptions & { mirror?: string }): Promise<void> {
  const bar = progressBar(process.stderr);
  try {
    await updateStoredAdvisories(
      flags,
      (mirror) => process.stderr.write(`Downloading advisories from ${mirror}\n`),
      ({ ecosystem, ...progress }) => bar.update({ subject: ecosystem, ...progress }),
    );
  } finally {
    bar.clear();
  }
  await advisoriesStatus(flags);
}
