import { DiffIcon } from '@primer/octicons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RunDiff } from '../../../src/contract/finding.ts';
import { url } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { FindingLines } from '../../components/finding-line.tsx';
import { Card, Stat } from '../../components/page.tsx';
import { Empty, Loaded } from '../../components/states.tsx';
import { figure } from '../../lib/words.ts';

const CHANGES = [
  { key: 'regressed', name: 'Regressed', note: 'closed before, and back' },
  { key: 'new', name: 'New', note: 'found for the first time' },
  { key: 'fixed', name: 'Fixed', note: 'no longer in the source' },
  { key: 'not_seen', name: 'Not seen', note: 'could not be looked for' },
] as const;

export function DiffTab({ runId }: { runId: string }): ReactNode {
  return (
    <Loaded query={useApi<RunDiff>(url`/runs/${runId}/diff`)}>
      {(diff) => {
        const changes = CHANGES.filter(({ key }) => diff[key].length > 0);
        return (
          <>
            <p className="muted">
              {diff.prior_run_id ? (
                <>
                  Against <Link to={url`/runs/${diff.prior_run_id}`}>the scan before it</Link>.
                </>
              ) : (
                'No earlier scan of these repos is kept to compare with.'
              )}
            </p>
            <div className="stats">
              {CHANGES.map(({ key, name, note }) => (
                <Stat key={key} name={name} value={figure(diff[key].length)} note={note} />
              ))}
            </div>
            {changes.map(({ key, name }) => (
              <Card key={key} title={name} flush>
                <FindingLines findings={diff[key]} />
              </Card>
            ))}
            {changes.length === 0 && (
              <Card flush>
                <Empty icon={DiffIcon} title="No changes">
                  This run opened and closed no finding.
                </Empty>
              </Card>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
