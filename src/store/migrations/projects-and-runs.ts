import { statements } from './statements.ts';

export const projectsAndRuns = statements(`
  create table projects (
    id text primary key,
    name text not null unique,
    description text,
    target_base_url text,
    env_config_json text,
    created_at bigint not null,
    updated_at bigint not null
  );

  create table repos (
    name text primary key,
    folded_name text not null unique,
    project_id text not null references projects on delete cascade,
    source_kind text not null,
    source_url_or_path text not null,
    branch text,
    auth_ref text,
    enabled integer not null,
    last_scan_run_id text,
    last_scan_finished_at bigint,
    created_at bigint not null,
    updated_at bigint not null
  );
  create index repos_by_project on repos (project_id, folded_name);

  create table runs (
    id text primary key,
    project_id text not null references projects on delete cascade,
    kind text not null,
    "trigger" text not null,
    status text not null,
    started_at bigint not null,
    finished_at bigint,
    wall_clock_ms bigint,
    error text
  );
  create index runs_by_start on runs (started_at, id);
  create index runs_by_status on runs (status, started_at, id);
  create index runs_by_project on runs (project_id, started_at, id);

  create table run_repos (
    run_id text not null references runs on delete cascade,
    repo text not null,
    position integer not null,
    ref text,
    "commit" text,
    own_branch integer not null,
    outcome text,
    message text,
    n_diags integer,
    elapsed_ms bigint,
    rules_json text,
    manifests_json text,
    primary key (run_id, repo)
  );

  create table run_files (
    run_id text not null references runs on delete cascade,
    repo text not null,
    path text not null,
    language text,
    status text not null,
    reason_code text,
    reason_message text,
    sha256 text,
    lines integer not null,
    primary key (run_id, repo, path)
  );

  create table run_routes (
    run_id text not null references runs on delete cascade,
    repo text not null,
    position integer not null,
    route_json text not null,
    primary key (run_id, repo, position)
  );

  create table route_coverage (
    run_id text not null references runs on delete cascade,
    repo text,
    method text not null,
    path text not null,
    role text,
    status text not null,
    reason text
  );
  create index route_coverage_by_run on route_coverage (run_id);
`);
