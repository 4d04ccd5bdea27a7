import { statements } from './statements.ts';

export const packages = statements(`
  alter table repos add column scan_history integer not null default 0;

  create table package_lists (
    repo text primary key references repos on delete cascade,
    digest text not null,
    gaps_json text not null
  );

  create table packages (
    repo text not null references repos on delete cascade,
    position integer not null,
    folded_name text not null,
    detail_json text not null,
    primary key (repo, position)
  );
  create index packages_by_name on packages (folded_name, repo, position);
`);
