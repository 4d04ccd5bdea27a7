import { type Kysely, type Migration, sql } from 'kysely';
import { batches } from '../../platform/batches.ts';
import { statements } from './statements.ts';

const STILL = Number.MAX_SAFE_INTEGER;

interface Scan {
  run_id: string;
  project_id: string;
  repo: string;
}

interface FileRow {
  path: string;
  language: string | null;
  status: string;
  sha256: string | null;
  lines: number;
  reason_code: string | null;
  reason_message: string | null;
}

interface Version {
  kind: string;
  name: string;
  value_json: string;
  since: number;
}

async function inventoryOf(db: Kysely<unknown>, { run_id, repo }: Scan, since: number): Promise<Version[]> {
  const read = async <Row>(table: string, order: string): Promise<Row[]> =>
    (
      await sql<Row>`select * from ${sql.id(table)} where run_id = ${run_id} and repo = ${repo}
        order by ${sql.id(order)}`.execute(db)
    ).rows;
  const files = (await read<FileRow>('run_files', 'path')).map((row) => {
    const { path, language, status, sha256, lines, reason_code: code, reason_message } = row;
    const reason = code === null ? null : { code, message: reason_message ?? '' };
    return { kind: 'file', name: path, value_json: JSON.stringify({ language, status, sha256, lines, reason }) };
  });
  const counts = new Map<string, number>();
  const routes = (await read<{ route_json: string }>('run_routes', 'position')).map(({ route_json }) => {
    const path = JSON.stringify(JSON.parse(route_json).path.slice(0, 300)).slice(1, -1);
    counts.set(path, (counts.get(path) ?? 0) + 1);
    return { kind: 'route', name: `${path} ${String(counts.get(path)).padStart(6, '0')}`, value_json: route_json };
  });
  const [lists] = await read<Record<string, string | null>>('run_repos', 'position');
  const named = ['rules', 'manifests'].map((name) => ({
    kind: 'list',
    name,
    value_json: lists?.[`${name}_json`] ?? '[]',
  }));
  return [...files, ...routes, ...named].map((version) => ({ ...version, since }));
}

async function insert(
  db: Kysely<unknown>,
  { project_id, repo }: Scan,
  versions: Version[],
  until: number,
): Promise<void> {
  for (const batch of batches(versions, 100)) {
    const rows = batch.map(
      ({ kind, name, since, value_json }) =>
        sql`(${sql.join([project_id, repo, kind, name, since, until, value_json])})`,
    );
    await sql`insert into inventory values ${sql.join(rows)}`.execute(db);
  }
}

/** Numbers each repo's scans, and keeps one row for each stretch of them in which a file, route or list stayed the same. */
export const storedOnce: Migration = {
  async up(db) {
    await statements(`
      alter table run_repos add column scan_number bigint;
      create table inventory (
        project_id text not null references projects on delete cascade,
        repo text not null,
        kind text not null,
        name text not null,
        since bigint not null,
        until bigint not null,
        value_json text not null,
        primary key (project_id, repo, kind, name, until)
      );
      create table borrowed_sightings (
        run_id text primary key references runs on delete cascade,
        holder_id text not null references runs on delete cascade
      );
      create index borrowed_sightings_by_holder on borrowed_sightings (holder_id, run_id);
    `).up(db);
    const { rows: scans } = await sql<Scan>`
      select run_id, project_id, repo from run_repos join runs on runs.id = run_id
      where rules_json is not null order by project_id, repo, started_at, run_id`.execute(db);
    let standing = new Map<string, Version>();
    for (const [index, scan] of scans.entries()) {
      // Below those of all later scans.
      const number = index - scans.length;
      await sql`update run_repos set scan_number = ${number} where run_id = ${scan.run_id} and repo = ${scan.repo}`.execute(
        db,
      );
      const seen = new Map<string, Version>();
      for (const version of await inventoryOf(db, scan, number)) {
        const key = `${version.kind} ${version.name}\n${version.value_json}`;
        seen.set(key, standing.get(key) ?? version);
        standing.delete(key);
      }
      await insert(db, scan, [...standing.values()], number);
      const next = scans[index + 1];
      const isLast = next?.project_id !== scan.project_id || next.repo !== scan.repo;
      if (isLast) await insert(db, scan, [...seen.values()], STILL);
      standing = isLast ? new Map() : seen;
    }
    await statements(`
      drop table run_files;
      drop table run_routes;
      alter table run_repos drop column rules_json;
      alter table run_repos drop column manifests_json;
    `).up(db);
  },
};
