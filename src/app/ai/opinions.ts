import { type Judgement, linesBehind, verifierTask } from '../../agents/scan/verifier.ts';
import type { Opinion } from '../../contract/ai.ts';
import type { Finding } from '../../contract/finding.ts';
import { saveOpinion, selectOpinion } from '../../store/ai-reviews.ts';
import { selectRunFindings } from '../../store/finding-queries.ts';
import { selectFindingRows } from '../../store/finding-rows.ts';
import { readAll } from '../../store/paging.ts';
import type { App } from '../app.ts';
import { getFinding } from '../findings/queries.ts';
import type { ScannedRepo } from '../scan/scan-repos.ts';
import type { Review } from './review.ts';

function reviewOf(finding: Finding): Review<Judgement> {
  return {
    // A repo that is removed and added again has the same ids, and no opinions.
    key: `${finding.id} ${finding.first_seen}`,
    repo: finding.repo,
    lines: linesBehind(finding),
    task: (slice) => verifierTask(finding, slice),
    async keep(db, { verdict, reasoning, suggested_patch }, { id: trace_id, run_id, model }) {
      if ((await selectFindingRows(db, [finding.id])).length === 0) return;
      // Small models write the word where they mean the value.
      const hasPatch = suggested_patch && suggested_patch.trim() !== 'null';
      const opinion = { verdict, reasoning, suggested_patch: hasPatch ? suggested_patch : null };
      await saveOpinion(db, { finding_id: finding.id, run_id, trace_id, model, ...opinion, created_at: Date.now() });
    },
  };
}

/** One review for each finding that still matters, the gravest first. Secrets and config files are never sent. */
export async function findingReviews(app: App, runId: string, { repo, result }: ScannedRepo): Promise<Review[]> {
  const configs = new Set(result.files.filter(({ language }) => language === 'config').map(({ path }) => path));
  const findings = await readAll((page) =>
    selectRunFindings(app.db, runId, { ...page, repo, include_quarantine: true }),
  );
  return findings
    .filter(({ status, suppression, cap }) => status !== 'Closed' && !suppression && cap !== 'hardcoded_secret')
    .filter(({ path, commit }) => !configs.has(path) && !commit)
    .map(reviewOf);
}

export async function opinionOn(app: App, findingId: string): Promise<Opinion | null> {
  return selectOpinion(app.db, (await getFinding(app, findingId)).id);
}
