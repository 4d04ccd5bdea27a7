import { statements } from './statements.ts';

// Each filter's index ends in the order of the list, so a page is read without sorting.
export const findings = statements(`
  create table counters (name text primary key, value bigint not null);

  create table findings (
    id text primary key,
    seq bigint not null,
    project_id text not null references projects on delete cascade,
    repo text not null,
    finder_id text not null,
    rename_key text,
    tracked integer not null,
    run_id text not null,
    detail_run_id text not null,
    detail_hash text not null,
    path text not null,
    cap text not null,
    severity_rank integer not null,
    origin text not null,
    status text not null,
    triage_state text not null,
    triage_note text,
    gone integer not null,
    verified integer not null,
    admitted integer not null,
    suppressed integer not null,
    chain_id text,
    attack_provenance text,
    first_seen bigint not null,
    last_seen bigint not null,
    search_text text not null
  );
  create index findings_in_order on findings (severity_rank, seq);
  create index findings_by_project on findings (project_id, severity_rank, seq);
  create index findings_by_project_status on findings (project_id, status, severity_rank, seq);
  create index findings_by_repo on findings (repo, severity_rank, seq);
  create index findings_by_cap on findings (cap, severity_rank, seq);
  create index findings_by_origin on findings (origin, severity_rank, seq);
  create index findings_by_status on findings (status, severity_rank, seq);
  create index findings_by_triage on findings (triage_state, severity_rank, seq);
  create index findings_in_quarantine on findings (status, last_seen, seq) where status = 'Quarantine';

  create table finding_details (
    finding_id text not null references findings on delete cascade,
    hash text not null,
    detail_json text not null,
    primary key (finding_id, hash)
  );

  create table finding_history (
    finding_id text not null references findings on delete cascade,
    seq bigint not null,
    action text not null,
    status text not null,
    triage_state text not null,
    note text,
    run_id text,
    created_at bigint not null,
    primary key (finding_id, seq)
  );

  create table run_findings (
    run_id text not null references runs on delete cascade,
    finding_id text not null references findings on delete cascade,
    detail_hash text not null,
    severity_rank integer not null,
    seq bigint not null,
    suppressed integer not null,
    own_branch integer not null,
    primary key (finding_id, run_id)
  );
  create index run_findings_in_order on run_findings (run_id, severity_rank, seq);

  create table run_changes (
    run_id text not null references runs on delete cascade,
    finding_id text not null references findings on delete cascade,
    change text not null,
    primary key (finding_id, run_id)
  );
  create index run_changes_by_run on run_changes (run_id, change);

  create table chains (
    id text primary key,
    project_id text not null,
    run_id text not null references runs on delete cascade,
    title text not null,
    severity text not null,
    created_at bigint not null
  );
  create index chains_by_run on chains (run_id, id);

  create table chain_members (
    chain_id text not null references chains on delete cascade,
    position integer not null,
    finding_id text not null references findings on delete cascade,
    repo text not null,
    primary key (chain_id, position)
  );
  create index chain_members_by_finding on chain_members (finding_id);

  create table candidates (
    id text primary key,
    project_id text not null,
    run_id text not null references runs on delete cascade,
    finding_id text references findings on delete set null,
    source text not null,
    status text not null,
    reason text,
    detail_json text not null
  );
  create index candidates_by_run on candidates (run_id, id);
  create index candidates_by_source on candidates (source, id);
  create index candidates_by_finding on candidates (finding_id);
`);
