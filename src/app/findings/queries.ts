import type { Page, PageQuery } from '../../contract/common.ts';
import { found } from '../../contract/errors.ts';
import { type Finding, FindingBrief, type FindingQuery, type RunFinding } from '../../contract/finding.ts';
import type { Run } from '../../contract/run.ts';
import type { HistoryEntry } from '../../contract/triage.ts';
import { selectFinding, selectFindings, selectHistory, selectRunFindings } from '../../store/finding-queries.ts';
import { mapPage } from '../../store/paging.ts';
import type { App } from '../app.ts';

export function listFindings(app: App, query: FindingQuery): Promise<Page<Finding>> {
  return selectFindings(app.db, query);
}

export async function listBriefs(app: App, query: FindingQuery): Promise<Page<FindingBrief>> {
  return mapPage(await listFindings(app, query), (finding) =>
    FindingBrief.parse({ ...finding, route: finding.routes[0] ?? null }),
  );
}

export async function getFinding(app: App, id: string): Promise<Finding> {
  return found(await selectFinding(app.db, id), 'finding', id);
}

export async function listRunFindings(app: App, run: Run, query: FindingQuery): Promise<Page<RunFinding>> {
  return mapPage(await selectRunFindings(app.db, run.id, query), (finding) => ({
    ...finding,
    diff_status: finding.first_seen >= run.started_at ? 'new' : 'unchanged',
  }));
}

export function listHistory(app: App, finding: Finding, page: PageQuery): Promise<Page<HistoryEntry>> {
  return selectHistory(app.db, finding.id, page);
}
