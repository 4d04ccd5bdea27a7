import { type RunFinding, standingOf } from '../../contract/finding.ts';
import { readingOf } from '../../contract/reading.ts';
import type { Run } from '../../contract/run.ts';
import { type FindingCounts, type RunSummary, SUMMARY_FINDINGS } from '../../contract/summary.ts';
import { summaryHeadline } from '../../formats/summary-facts.ts';
import { renderSummaryHtml } from '../../formats/summary-html.ts';
import { renderSummaryMarkdown } from '../../formats/summary-markdown.ts';
import { groupBy } from '../../platform/batches.ts';
import { selectChains } from '../../store/chains.ts';
import { SEVERITY_BY_RANK } from '../../store/finding-filter.ts';
import { type FindingTally, tallyRunFindings } from '../../store/finding-queries.ts';
import { countFiles, selectReadFacts } from '../../store/inventory.ts';
import { readAll } from '../../store/paging.ts';
import { selectPentestNotes, selectReach } from '../../store/pentests.ts';
import { selectAiCost, selectAiNotes } from '../../store/traces.ts';
import type { App } from '../app.ts';
import { listRunFindings } from '../findings/queries.ts';
import { getProject } from '../projects.ts';
import { getRun } from '../runs/queries.ts';

function standingOfTally(tally: FindingTally): ReturnType<typeof standingOf> {
  return standingOf({ ...tally, suppression: tally.suppressed ? { reason: '' } : null });
}

/** A pentest counts only its own proofs. */
function countsOf({ kind }: Run, tallies: FindingTally[]): FindingCounts {
  const by_severity = { Critical: 0, High: 0, Medium: 0, Low: 0 };
  const counts = { findings: 0, new: 0, verified: 0, by_severity, suppressed: 0, quarantined: 0 };
  for (const tally of tallies) {
    const standing = standingOfTally(tally);
    if (standing !== 'reported') {
      counts[standing] += tally.count;
      continue;
    }
    counts.findings += tally.count;
    counts.new += tally.fresh;
    if (kind === 'Pentest') counts.verified += tally.proved;
    else if (tally.status === 'Verified') counts.verified += tally.count;
    by_severity[SEVERITY_BY_RANK[tally.severity_rank] ?? 'Low'] += tally.count;
  }
  return counts;
}

async function topFindings(app: App, run: Run): Promise<RunFinding[]> {
  const top: RunFinding[] = [];
  for (const status of ['Verified', 'Open', 'Closed'] as const) {
    const { items } = await listRunFindings(app, run, { status, limit: SUMMARY_FINDINGS });
    top.push(...items.filter((finding) => standingOf(finding) === 'reported'));
  }
  return top.slice(0, SUMMARY_FINDINGS);
}

function notesOf(run: Run): string[] {
  if (run.kind === 'Import')
    return ["This run imported another tool's report. Assayer itself read and tested nothing."];
  const notes = run.kind === 'Scan' ? ['This run read source code only. Nothing was tested on a running app.'] : [];
  if (run.repos.some((repo) => repo.n_diags !== null && !repo.own_branch)) {
    notes.push(
      "It scanned another branch or commit than a repo's own, which opens and closes none of the project's findings.",
    );
  }
  return notes;
}

export async function summaryOf(app: App, runId: string): Promise<RunSummary> {
  const run = await getRun(app, runId);
  const { id, repos, ...fields } = run;
  const tallies = await tallyRunFindings(app.db, id, run.started_at);
  const talliesByRepo = groupBy(tallies, (tally) => tally.repo);
  const filesByRepo = groupBy(await countFiles(app.db, id), (row) => row.repo);
  const byCap = [...groupBy(tallies, (tally) => tally.cap)].map(([cap, own]) => ({
    cap,
    findings: countsOf(run, own).findings,
  }));
  const facts = await selectReadFacts(app.db, id);
  const summary = {
    run_id: id,
    ...fields,
    project_name: (await getProject(app, run.project_id)).name,
    reach: await selectReach(app.db, id),
    totals: countsOf(run, tallies),
    reading: facts.length > 0 ? readingOf(...facts) : null,
    repos: repos.map((repo) => {
      const files = { analysed: 0, partial: 0, skipped: 0 };
      for (const { status, count } of filesByRepo.get(repo.repo) ?? []) files[status] = count;
      return { ...repo, ...countsOf(run, talliesByRepo.get(repo.repo) ?? []), files };
    }),
    by_cap: byCap.filter((row) => row.findings > 0).sort((a, b) => b.findings - a.findings || (a.cap < b.cap ? -1 : 1)),
    top_findings: await topFindings(app, run),
    chains: await readAll((page) => selectChains(app.db, id, page)),
    ai_cost: await selectAiCost(app.db, id),
    notes: [...notesOf(run), ...(await selectPentestNotes(app.db, id)), ...(await selectAiNotes(app.db, id))],
  };
  return { ...summary, headline: summaryHeadline(summary) };
}

export async function summaryMarkdownOf(app: App, runId: string): Promise<string> {
  return renderSummaryMarkdown(await summaryOf(app, runId));
}

export async function summaryHtmlOf(app: App, runId: string): Promise<string> {
  return renderSummaryHtml(await summaryOf(app, runId));
}
