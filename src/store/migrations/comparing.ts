import { statements } from './statements.ts';

// A local folder without a branch of its own was scanned on whichever branch it was, so that is where its findings are
// known to be. A chain is current if none of its members has lost its stamp, and its run made the newest of them.
export const comparing = statements(`
  alter table findings add column basis_json text;
  alter table findings add column work_ref text;
  alter table findings add column not_seen text;
  update findings set work_ref = (
    select coalesce(r.ref, 'HEAD') from run_repos as r where r.run_id = findings.detail_run_id and r.repo = findings.repo
  ) where origin = 'Static' and repo in (select name from repos where branch is null and source_kind like 'local%');

  alter table chains add column is_current integer not null default 0;
  update chains set is_current = 1 where not exists (
    select 1 from chain_members as m join findings as f on f.id = m.finding_id
    where m.chain_id = chains.id and f.chain_id is null
  ) and exists (
    select 1 from chain_members as m join findings as f on f.id = m.finding_id join chains as stamp on stamp.id = f.chain_id
    where m.chain_id = chains.id and stamp.run_id = chains.run_id
  );
  create index chains_by_project on chains (project_id, is_current, id);

  create table chain_inputs (
    repo text primary key references repos on delete cascade,
    run_id text not null,
    hop_count integer not null,
    inputs_json text not null
  );
`);
