// Times filtered pages of findings over HTTP as the store grows. Findings enter as a scan's do.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createHistogram } from 'node:perf_hooks';
import { startDaemon } from '../src/api/daemon.ts';
import type { App } from '../src/app/app.ts';
import { recordScan } from '../src/app/findings/record-scan.ts';
import { findingId } from '../src/app/findings/sightings.ts';
import { createProject } from '../src/app/projects.ts';
import { registerRepo } from '../src/app/repos.ts';
import { dispatchRun } from '../src/app/runs/dispatch.ts';
import type { ScanFinding, ScanResult } from '../src/engine/report/result.ts';
import type { Score } from './score.ts';

const PER_REPO = 10_000;
const REPEATS = 31;
const PAGES = [
  '/findings?',
  '/findings?severity=Low&status=Closed',
  '/findings?cap=cap3&origin=Static',
  '/findings?repo=REPO&status=Open&cap=cap3',
  '/findings?project_id=PROJECT&status=Open',
  '/findings?run_id=RUN&severity=Medium',
  '/findings?chain_id=none',
  '/findings?triage_state=AcceptedRisk',
  '/findings?status=Verified&cap=cap3',
  '/findings?origin=Dynamic&status=Open',
  '/findings?project_id=PROJECT&q=module12',
  '/findings?q=nowhere',
  '/runs/RUN/findings?status=Open',
  '/quarantine?',
  '/quarantine?project_id=PROJECT',
];
const delay = createHistogram();

function madeUpFinding(repo: string, n: number): ScanFinding {
  const region = { path: `src/module${n % 997}.js`, line: n, column: 1, end_line: n, end_column: 9 };
  const id = findingId(repo, String(n));
  return {
    ...{ id, rename_key: id, ...region, cap: `cap${n % 13}`, cwe: 89, rule: 'rule', title: `Flaw ${n}` },
    ...{ message: 'Input reaches a query.', remediation: 'Bind it.', routes: [] },
    severity: (['Low', 'Medium', 'High', 'Critical'] as const)[n % 4] ?? 'Low',
    confidence: n % 11 === 0 ? 'Low' : 'High',
    flow: [{ ...region, kind: 'sink', message: 'The query', code: 'db.query(text);' }],
    suppression: n % 17 === 0 ? { reason: 'Checked' } : null,
  };
}

async function addRepo(app: App, repo: string): Promise<{ projectId: string; runId: string }> {
  const project = await createProject(app, { name: repo });
  await registerRepo(app, project.id, {
    name: repo,
    source_kind: 'local',
    source_url_or_path: '/none',
    i_own_this: true,
  });
  const findings = Array.from({ length: PER_REPO }, (_, n) => madeUpFinding(repo, n));
  const result = { findings, files: [], routes: [], rules: [], manifests: [] } as unknown as ScanResult;
  let tickedAt = performance.now();
  const ticker = setInterval(() => {
    delay.record(Math.ceil(performance.now() - tickedAt));
    tickedAt = performance.now();
  }, 1);
  const runId = await dispatchRun(app, {
    ...{ project, kind: 'Scan', trigger: 'Manual', targets: [] },
    work: (run) => recordScan(app.db, { run: run.record, repo, ownBranch: true }, result, []),
  });
  await app.queue.settled(runId);
  clearInterval(ticker);
  return { projectId: project.id, runId };
}

type TimePage = (page: string) => Promise<number>;

/** Fills a daemon's store, and lends `use` a timer of its pages. Filters name the newest repo, last in every index. */
async function withStore<Result>(findings: number, use: (time: TimePage) => Promise<Result>): Promise<Result> {
  const stateDir = mkdtempSync(join(tmpdir(), 'assayer-bench-'));
  const { app, url, close } = await startDaemon({ stateDir, port: 0 });
  app.log.level = 'error';
  try {
    for (let repo = 1; repo < findings / PER_REPO; repo++) await addRepo(app, `repo${repo}`);
    const { projectId, runId } = await addRepo(app, 'newest');
    const headers = { authorization: `Bearer ${readFileSync(app.paths.tokenFile, 'utf8')}` };
    return await use(async (page) => {
      const path = page.replace('REPO', 'newest').replace('PROJECT', projectId).replace('RUN', runId);
      const start = performance.now();
      const reply = await fetch(`${url}/api/v1${path}&limit=50`, { headers });
      if (!reply.ok) throw new Error(await reply.text());
      await reply.arrayBuffer();
      return performance.now() - start;
    });
  } finally {
    await close();
    rmSync(stateDir, { recursive: true });
  }
}

/** The two stores are asked in turn, so that the machine's load weighs on both alike. */
async function compare(timeFew: TimePage, timeMany: TimePage): Promise<string[][]> {
  const median = (samples: number[]): number => samples.toSorted((a, b) => a - b)[REPEATS >> 1] ?? 0;
  const rows: string[][] = [];
  for (const page of PAGES) {
    const few: number[] = [];
    const many: number[] = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      few.push(await timeFew(page));
      many.push(await timeMany(page));
    }
    rows.push([page, median(few).toFixed(1), median(many).toFixed(1), (median(many) / median(few)).toFixed(2)]);
  }
  return rows;
}

export async function measurePaging(findings: number): Promise<Score> {
  const rows = await withStore(findings, (timeMany) => withStore(PER_REPO, (timeFew) => compare(timeFew, timeMany)));
  return {
    table: [['Page of 50', `ms at ${PER_REPO}`, `ms at ${findings}`, 'Ratio'], ...rows],
    headline: [`Event loop delay while storing: p99 ${delay.percentile(99)} ms, longest ${delay.max} ms`],
    wrong: [],
  };
}
