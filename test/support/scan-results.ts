// Scan results written by hand, for tests of what the daemon does with a result.
import { recordScan } from '../../src/app/findings/record-scan.ts';
import type { ActiveRun } from '../../src/app/runs/active-run.ts';
import { dispatchRun } from '../../src/app/runs/dispatch.ts';
import { beginRepo } from '../../src/app/runs/lifecycle.ts';
import type { Project } from '../../src/contract/project.ts';
import type { FileReport, ScanFinding, ScanResult } from '../../src/engine/report/result.ts';
import { sha256 } from '../../src/platform/hash.ts';
import { updateRunRepo } from '../../src/store/runs.ts';
import type { EmbeddedDaemon } from './embedded-daemon.ts';
import { makeFolder } from './folders.ts';
import { waitFor } from './wait.ts';

/** As the engine's, its id follows the repo, the path and the code, and its rename key leaves out the path. */
export function scanFinding(repo: string, code: string, fields: Partial<ScanFinding> = {}): ScanFinding {
  const { path = 'app.js', line = 3 } = fields;
  const region = { path, line, column: 1, end_line: line, end_column: 9 };
  return {
    id: `find-${sha256(`${repo} ${path} ${code}`).slice(0, 16)}`,
    rename_key: sha256(`${repo} ${code}`).slice(0, 16),
    ...region,
    ...{ cap: 'sql_injection', cwe: 89, rule: 'sql-injection', severity: 'High', confidence: 'High' },
    ...{ title: code, message: 'Input reaches a query.', remediation: 'Bind it.', suppression: null },
    routes: [],
    flow: [{ ...region, kind: 'sink', message: 'The query', code }],
    ...fields,
  };
}

export function scannedFile(path: string, status: FileReport['status'] = 'analysed'): FileReport {
  const reason = status === 'analysed' ? null : { code: 'too_large', message: 'Too large.' };
  return { path, language: 'javascript', status, reason, sha256: null, lines: 10 };
}

/** A new project with one repo, whose `scan` is a real run that stores the given result in place of the engine's. */
export async function scriptedRepo(daemon: EmbeddedDaemon, inProject?: Project) {
  const project: Project = inProject ?? (await daemon.createProject());
  const { name: repo } = await daemon.addRepo(project.id, makeFolder());
  const scan = async (
    findings: ScanFinding[],
    { ownBranch = true, ...rest }: Partial<ScanResult> & { ownBranch?: boolean } = {},
  ) => {
    const files = [...new Set(['app.js', ...findings.map(({ path }) => path)])].map((path) => scannedFile(path));
    const result = { findings, files, rules: [], routes: [], manifests: [], ...rest } as ScanResult;
    const runId = await dispatchRun(daemon.app, {
      ...{ project, kind: 'Scan', trigger: 'Manual', targets: [{ repo }] },
      async work(run) {
        beginRepo(run, repo);
        await updateRunRepo(daemon.app.db, run.id, repo, { own_branch: ownBranch ? 1 : 0 });
        const { reported } = await recordScan(daemon.app.db, { run: run.record, repo, ownBranch }, result, []);
        run.publish({ kind: 'RepoStaticDone', ...run.ids, repo, n_diags: reported, elapsed_ms: 0 });
      },
    });
    await daemon.app.queue.settled(runId);
    const run = await daemon.get(`/runs/${runId}`);
    if (run.status !== 'Finished') throw new Error(run.error);
    return run;
  };
  const finding = (code: string, fields?: Partial<ScanFinding>) => scanFinding(repo, code, fields);
  return { project, repo, scan, finding };
}

/** Starts a run that holds its project's turn until `end` is called. */
export async function heldRun(
  daemon: EmbeddedDaemon,
  { project, repo }: { project: Project; repo: string },
  kind = 'Scan',
) {
  let active: ActiveRun | undefined;
  let end = () => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  await dispatchRun(daemon.app, {
    ...{ project, kind, trigger: 'Manual', targets: [{ repo }] },
    work(run) {
      active = run;
      run.signal.addEventListener('abort', end);
      return ended;
    },
  });
  return { run: await waitFor('the run', () => active), end };
}
