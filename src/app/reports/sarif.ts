import { found } from '../../contract/errors.ts';
import { standingOf } from '../../contract/finding.ts';
import { type SarifRepo, toSarif } from '../../formats/sarif.ts';
import { REMOVED_REPO } from '../../formats/summary-facts.ts';
import { groupBy } from '../../platform/batches.ts';
import { selectRunFindings } from '../../store/finding-queries.ts';
import { selectFiles, selectRulesAndManifests } from '../../store/inventory.ts';
import { readAll } from '../../store/paging.ts';
import type { App } from '../app.ts';
import { getRun } from '../runs/queries.ts';
import { whyUnscanned } from './coverage.ts';

export async function sarifOf(app: App, id: string, includeQuarantine: boolean, only?: string): Promise<object> {
  const run = await getRun(app, id);
  const all = await readAll((page) => selectRunFindings(app.db, run.id, { ...page, include_quarantine: true }));
  const byRepo = groupBy(all, (finding) => finding.repo);
  const scanned = new Map(run.repos.map((repo) => [repo.repo, repo]));
  const repos: SarifRepo[] = [];
  const names = [...new Set([...scanned.keys(), ...byRepo.keys()])];
  for (const repo of only === undefined
    ? names
    : [
        found(
          names.find((name) => name === only),
          'repo',
          only,
        ),
      ]) {
    const standing = groupBy(byRepo.get(repo) ?? [], standingOf);
    const quarantined = standing.get('quarantined') ?? [];
    const outcome = scanned.get(repo);
    repos.push({
      repo,
      findings: [...(standing.get('reported') ?? []), ...(includeQuarantine ? quarantined : [])],
      rules: (await selectRulesAndManifests(app.db, run.id, repo)).rules,
      files: await readAll((page) => selectFiles(app.db, run.id, page, repo)),
      left_out: {
        suppressed: standing.get('suppressed')?.length ?? 0,
        quarantined: includeQuarantine ? 0 : quarantined.length,
      },
      reading: outcome?.reading ?? null,
      failure: (outcome && (outcome.removed ? REMOVED_REPO : whyUnscanned(outcome))) ?? undefined,
    });
  }
  return toSarif(repos);
}
