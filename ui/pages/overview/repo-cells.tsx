import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RepoOverview } from '../../../src/contract/overview.ts';
import { url } from '../../api/client.ts';
import { OutcomeBadge, SeverityTally } from '../../components/badges.tsx';
import { Time } from '../../components/time.tsx';
import { totalOf } from '../../lib/words.ts';

export function RepoFindings({ standing }: { standing: RepoOverview }): ReactNode {
  if (totalOf(standing.open) > 0)
    return (
      <Link className="quiet" to={url`/findings?repo=${standing.repo}`}>
        <SeverityTally counts={standing.open} />
      </Link>
    );
  return <span className="muted">{standing.last_scan_run_id === null ? 'Not scanned' : 'None found'}</span>;
}

export function LastRun({ standing: { last_run: run } }: { standing: RepoOverview }): ReactNode {
  if (!run) return <span className="muted">Never</span>;
  return (
    <>
      <span className="row">
        <OutcomeBadge outcome={run.outcome} />
        <Link to={url`/runs/${run.id}`}>
          {run.kind}, <Time at={run.started_at} />
        </Link>
      </span>
      {run.message && <small>{run.message}</small>}
    </>
  );
}
