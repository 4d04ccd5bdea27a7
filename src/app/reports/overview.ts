import { type Overview, type OverviewQuery, type Standing, TREND_DAYS } from '../../contract/overview.ts';
import type { SeverityCounts } from '../../contract/summary.ts';
import { groupBy } from '../../platform/batches.ts';
import { repoOfCandidate, selectQuarantinedCandidates } from '../../store/candidates.ts';
import { SEVERITY_BY_RANK } from '../../store/finding-filter.ts';
import {
  countSetAside,
  DAY_MS,
  type StandingTally,
  selectLastReadings,
  selectLastRuns,
  tallyDailyChanges,
  tallyStanding,
} from '../../store/overview.ts';
import { readAll } from '../../store/paging.ts';
import { selectRepos } from '../../store/repos.ts';
import type { App } from '../app.ts';
import { getProject } from '../projects.ts';

function standingFrom(tallies: StandingTally[], candidates: number): Standing {
  const none = { Critical: 0, High: 0, Medium: 0, Low: 0 };
  const standing = { open: { ...none }, verified: { ...none }, quarantined: candidates };
  for (const { status, severity_rank, count } of tallies) {
    const severity = SEVERITY_BY_RANK[severity_rank] ?? 'Low';
    if (status === 'Quarantine') standing.quarantined += count;
    else standing.open[severity] += count;
    if (status === 'Verified') standing.verified[severity] += count;
  }
  return standing;
}

/** Walks back from today's counts, undoing each day's changes. */
async function trendOf(app: App, query: OverviewQuery, today: SeverityCounts): Promise<Overview['trend']> {
  const offset = query.utc_offset * 60_000;
  const since = (Math.floor((Date.now() + offset) / DAY_MS) - TREND_DAYS + 1) * DAY_MS - offset;
  const changes = await tallyDailyChanges(app.db, query.project_id, since);
  const open = { ...today };
  const trend: Overview['trend'] = [];
  for (let day = TREND_DAYS - 1; day >= 0; day--) {
    trend.unshift({ day_starts_at: since + day * DAY_MS, open: { ...open } });
    for (const { severity_rank, change } of changes.filter((row) => row.day === day)) {
      const severity = SEVERITY_BY_RANK[severity_rank] ?? 'Low';
      // A scan may have stored more since today's counts were read.
      open[severity] = Math.max(0, open[severity] - change);
    }
  }
  return trend;
}

export async function overviewOf(app: App, query: OverviewQuery): Promise<Overview> {
  if (query.project_id !== undefined) await getProject(app, query.project_id);
  const tallies = await tallyStanding(app.db, query.project_id);
  const byRepo = groupBy(tallies, (tally) => tally.repo);
  const lastRuns = await selectLastRuns(app.db);
  const setAside = await countSetAside(app.db, query.project_id);
  const readings = await selectLastReadings(app.db);
  const { items: repos } = await selectRepos(app.db, query.project_id ?? null);
  const candidates = await readAll((page) => selectQuarantinedCandidates(app.db, page, query.project_id));
  const candidatesByRepo = groupBy(candidates, repoOfCandidate);
  const standing = standingFrom(tallies, candidates.length);
  return {
    ...standing,
    repos: repos.map(({ name, project_id, last_scan_run_id }) => ({
      repo: name,
      project_id,
      last_scan_run_id,
      set_aside: setAside.get(name) ?? 0,
      reading: readings.get(name) ?? null,
      last_run: lastRuns.get(name) ?? null,
      ...standingFrom(byRepo.get(name) ?? [], candidatesByRepo.get(name)?.length ?? 0),
    })),
    trend: await trendOf(app, query, standing.open),
  };
}
