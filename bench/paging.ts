// Times filtered pages of findings over HTTP as the store grows. Findings enter as a scan's do.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createHistogram } from 'node:perf_hooks';
import { type Daemon, startDaemon } from '../src/api/daemon.ts';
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

/** The filters name the newest repo, whose rows lie last in every index. */
async function timePages({ app, url }: Daemon, repo: string): Promise<Map<string, number>> {
  const { projectId, runId } = await addRepo(app, repo);
  const headers = { authorization: `Bearer ${readFileSync(app.paths.tokenFile, 'utf8')}` };
  const times = new Map<string, number>();
  for (const path of [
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
  ]) {
    const filled = path.replace('REPO', repo).replace('PROJECT', projectId).replace('RUN', runId);
    const samples: number[] = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      const start = performance.now();
      const reply = await fetch(`${url}/api/v1${filled}&limit=50`, { headers });
      if (!reply.ok) throw new Error(await reply.text());
      await reply.arrayBuffer();
      samples.push(performance.now() - start);
    }
    times.set(path, samples.sort((a, b) => a - b)[REPEATS >> 1] ?? 0);
  }
  return times;
}

export async function measurePaging(findings: number): Promise<Score> {
  const stateDir = mkdtempSync(join(tmpdir(), 'assayer-bench-'));
  const daemon = await startDaemon({ stateDir, port: 0 });
  daemon.app.log.level = 'error';
  try {
    const few = await timePages(daemon, 'first');
    for (let repo = 2; repo < findings / PER_REPO; repo++) await addRepo(daemon.app, `repo${repo}`);
    const many = await timePages(daemon, 'last');
    const rows = [...few].map(([path, before]) => {
      const after = many.get(path) ?? 0;
      return [path, before.toFixed(1), after.toFixed(1), (after / before).toFixed(2)];
    });
    const held = `Event loop delay while storing: p99 ${delay.percentile(99)} ms, longest ${delay.max} ms`;
    return {
      table: [['Page of 50', `ms at ${PER_REPO}`, `ms at ${findings}`, 'Ratio'], ...rows],
      headline: [held],
      wrong: [],
    };
  } finally {
    await daemon.close();
    rmSync(stateDir, { recursive: true });
  }
}
