import { statements } from './statements.ts';

export const importUndo = statements(`
  create table undoable_imports (
    run_id text primary key references runs on delete cascade,
    repo text not null unique references repos on delete cascade
  );

  create table import_changes (
    run_id text not null references undoable_imports on delete cascade,
    finding_id text not null,
    changes_json text,
    primary key (run_id, finding_id)
  );
`);
