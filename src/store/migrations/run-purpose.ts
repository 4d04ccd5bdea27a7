import { statements } from './statements.ts';

export const runPurpose = statements(`
  alter table runs add column purpose text;
  update runs set purpose = 'Retest' where id in (select run_id from pentests where business_logic_json is null);
  update runs set purpose = 'Preview'
    where id in (select run_id from pentests where business_logic_json like '%"dry_run":true%');
`);
