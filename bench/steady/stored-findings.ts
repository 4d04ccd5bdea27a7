// Stores of made-up findings. One repo's enter as a scan's do; the others are copies made in SQL, which is quicker.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { recordScan } from '../../src/app/findings/record-scan.ts';
import { findingId } from '../../src/app/findings/sightings.ts';
import { openApp } from '../../src/app/open-app.ts';
import { createProject } from '../../src/app/projects.ts';
import { registerRepo } from '../../src/app/repos.ts';
import { dispatchRun } from '../../src/app/runs/dispatch.ts';
import type { ScanFinding, ScanResult } from '../../src/engine/report/result.ts';
import { rules } from '../../src/engine/report/rules.ts';

export const PER_REPO = 10_000;
/** Its findings come last in every index. */
export const NEWEST_REPO = 'newest';
const CAPS = ['sql_injection', 'xss', 'path_traversal', 'ssrf', 'open_redirect', 'command_injection', 'xxe'];
const STEP_CODE = '    const result = await service.lookUp(request.user, { ...options, text }, transaction);';
const ONLY_DOUBTFUL = 'xxe';

export interface FilledStore {
  projectId: string;
  runId: string;
  findingId: string;
}

function madeUpFinding(n: number, steps: number): ScanFinding {
  const region = { path: `src/module${n % 997}.js`, line: n, column: 1, end_line: n, end_column: 9 };
  const id = findingId(NEWEST_REPO, String(n));
  const cap = CAPS[n % CAPS.length] ?? '';
  const title = rules.find((rule) => rule.cap === cap)?.title ?? cap;
  return {
    ...{ id, rename_key: id, ...region, cap, cwe: 89, rule: cap, title },
    ...{ message: `Input reaches call ${n}.`, remediation: 'Check it.', routes: [] },
    severity: (['Low', 'Medium', 'High', 'Critical'] as const)[n % 4] ?? 'Low',
    confidence: n % 11 === 0 || cap === ONLY_DOUBTFUL ? 'Low' : 'High',
    flow: [
      ...Array.from(
        { length: steps },
        () => ({ ...region, kind: 'step', message: 'Passed on', code: STEP_CODE }) as const,
      ),
      { ...region, kind: 'sink', message: 'The call', code: 'run(text);' },
    ],
    suppression: n % 17 === 0 && cap === 'xss' ? { reason: 'Checked' } : null,
  };
}

async function scanNewest(stateDir: string, firstSeq: number, steps: number): Promise<FilledStore> {
  const { app, release } = await openApp({ stateDir });
  app.log.level = 'error';
  await app.db.insertInto('counters').values({ name: 'sequence', value: firstSeq }).execute();
  const project = await createProject(app, { name: NEWEST_REPO });
  const source = { source_kind: 'local', source_url_or_path: '/none', i_own_this: true } as const;
  await registerRepo(app, project.id, { name: NEWEST_REPO, ...source });
  const findings = Array.from({ length: PER_REPO }, (_, n) => madeUpFinding(n, steps));
  const result = { findings, files: [], routes: [], rules: [], manifests: [] } as unknown as ScanResult;
  const runId = await dispatchRun(app, {
    ...{ project, kind: 'Scan', trigger: 'Manual', targets: [] },
    work: (run) => recordScan(app.db, { run: run.record, repo: NEWEST_REPO, ownBranch: true }, result, []),
  });
  await app.queue.settled(runId);
  await release();
  return { projectId: project.id, runId, findingId: findings[1]?.id ?? '' };
}

/** Each copy has a project, a run and ids of its own, and comes before the original in the lists. */
function copyNewest(path: string, copies: number): void {
  const db = new Database(path);
  db.exec('pragma journal_mode = off; pragma synchronous = off; pragma cache_size = -1000000');
  db.exec(`begin; create temp table copies (n integer, repo text);
    with recursive c(n) as (select 1 union all select n + 1 from c where n < ${copies})
    insert into copies select n, 'repo' || n from c;
    create temp table ids as select n, c.repo, id as old, 'find-' || lower(hex(randomblob(8))) as new
    from findings cross join copies as c order by severity_rank, n desc, seq`);
  const copy = (table: string, from: string, changed: Record<string, string>): void => {
    const columns = db.prepare(`select name from pragma_table_info('${table}')`).all() as { name: string }[];
    const values = columns.map(({ name }) => changed[name] ?? `t."${name}"`);
    db.exec(`insert into ${table} select ${values} from ${from.replace('TABLE', `${table} as t`)}`);
  };
  const [project_id, run_id, seq] = ["'proj-' || c.repo", "'run-' || c.repo", `t.seq - c.n * ${2 * PER_REPO}`];
  copy('projects', 'copies as c, TABLE', { id: project_id, name: 'c.repo' });
  copy('repos', 'copies as c, TABLE', { name: 'c.repo', folded_name: 'c.repo', project_id });
  copy('runs', 'copies as c, TABLE', { id: run_id, project_id });
  copy('findings', 'ids as c cross join TABLE on t.id = c.old', {
    ...{ id: 'c.new', finder_id: 'c.new', repo: 'c.repo', seq, project_id, run_id, detail_run_id: run_id },
    search_text: `replace(replace(t.search_text, t.id, c.new), '${NEWEST_REPO}', c.repo)`,
    last_seen: 't.last_seen - c.n * 1000000',
  });
  const byFinding = 'ids as c cross join TABLE on t.finding_id = c.old';
  copy('finding_details', byFinding, { finding_id: 'c.new' });
  copy('run_findings', byFinding, { finding_id: 'c.new', run_id, seq });
  db.exec('commit; pragma journal_mode = wal');
  db.close();
}

/** Fills a state directory, unless an earlier call has. Each flow has `steps` before its sink. */
export async function fillStore(stateDir: string, findings: number, steps = 0): Promise<FilledStore> {
  const note = join(stateDir, 'filled.json');
  if (!existsSync(note)) {
    const draft = `${stateDir}.draft`;
    rmSync(draft, { recursive: true, force: true });
    const filled = await scanNewest(draft, 2 * findings, steps);
    if (findings > PER_REPO) copyNewest(join(draft, 'assayer.db'), findings / PER_REPO - 1);
    writeFileSync(join(draft, 'filled.json'), JSON.stringify(filled));
    renameSync(draft, stateDir);
  }
  return JSON.parse(readFileSync(note, 'utf8'));
}
