// What must hold after a daemon has been killed. Each check gives the faults that it finds. Linux only.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Database from 'libsql';

const PATIENCE_MS = 30_000;

/** Every descendant of the daemon has its TMPDIR, or, as Chromium rewrites its environment, a path inside that. */
function descendantsOf(tempDir: string): { pid: number; command: string }[] {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const [command = '', env = ''] = ['cmdline', 'environ'].map((part) =>
        readFileSync(`/proc/${pid}/${part}`, 'utf8'),
      );
      const isOurs = env.includes(`TMPDIR=${tempDir}\0`) || command.includes(`${tempDir}/`);
      return isOurs ? { pid: Number(pid), command: command.replaceAll('\0', ' ').slice(0, 100) } : [];
    } catch {
      return [];
    }
  });
}

/** Processes that outlive the daemon, which are then killed, and copies of source code that it left. */
export async function leftBehind(tempDir: string): Promise<string[]> {
  const copies = (): string[] => readdirSync(tempDir).filter((name) => name.startsWith('assayer-launch-'));
  const deadline = Date.now() + PATIENCE_MS;
  while (descendantsOf(tempDir).length + copies().length > 0 && Date.now() < deadline) await setTimeout(50);
  const survivors = descendantsOf(tempDir);
  for (const { pid } of survivors) process.kill(pid, 'SIGKILL');
  return [...survivors.map(({ command }) => `${command} survived`), ...copies().map((name) => `${name} was left`)];
}

const MUST_BE_EMPTY = {
  'the database is damaged': "select * from pragma_integrity_check where integrity_check <> 'ok'",
  'a row has lost its parent': 'select * from pragma_foreign_key_check',
  'a run stays Running': "select id from runs where status = 'Running'",
  'a scan was stored in part': `select run_id from run_repos as r where (n_diags is not null) <>
    exists (select 1 from inventory as f where f.repo = r.repo and r.scan_number between f.since and f.until - 1)`,
  'a finding has no detail': `select id from findings as f where not exists
    (select 1 from finding_details as d where d.finding_id = f.id and d.hash = f.detail_hash)`,
  'a verified finding has no proof':
    'select id from findings where verified = 1 and id not in (select finding_id from vulnerabilities)',
  'a finding cannot be searched for': `select id from findings where (severity_rank << 40) + seq not in
    (select rowid from finding_search where finding_search match 'fin')`,
};

export function storeFaults(stateDir: string): string[] {
  const db = new Database(join(stateDir, 'assayer.db'));
  try {
    db.exec('pragma busy_timeout = 30000');
    return Object.entries(MUST_BE_EMPTY).flatMap(([fault, query]) => {
      const [row] = db.prepare(query).all();
      return row ? `${fault}: ${JSON.stringify(row)}` : [];
    });
  } finally {
    db.close();
  }
}
