import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RepoOverview } from '../../../src/contract/overview.ts';
import { runLabel } from '../../../src/contract/run-label.ts';
import { url } from '../../api/client.ts';
import { OutcomeBadge } from '../../components/badges.tsx';
import { FindingsAsRead } from '../../components/findings-as-read.tsx';
import { Prose } from '../../components/prose.tsx';
import { Time } from '../../components/time.tsx';
import { inWords } from '../../lib/field-names.ts';
import { totalOf } from '../../lib/words.ts';

export function RepoFindings({
  standing: { repo, open, reading, set_aside, quarantined },
}: {
  standing: RepoOverview;
}): ReactNode {
  const findings = (
    <FindingsAsRead counts={open} extent={reading?.extent} setAside={set_aside} quarantined={quarantined} />
  );
  return (
    <>
      {totalOf(open) > 0 ? (
        <Link className="quiet" to={url`/findings?repo=${repo}`}>
          {findings}
        </Link>
      ) : (
        findings
      )}
      {reading?.extent === 'part' && (
        <details>
          <summary>Read in part</summary>
          <small>
            <Prose text={reading.statement} />
          </small>
        </details>
      )}
    </>
  );
}

export function LastRun({ standing: { last_run: run } }: { standing: RepoOverview }): ReactNode {
  if (!run) return <span className="muted">Never</span>;
  return (
    <>
      <span className="row">
        <OutcomeBadge outcome={run.outcome} />
        <Link to={url`/runs/${run.id}`}>
          {runLabel(run)}, <Time at={run.started_at} />
        </Link>
      </span>
      {run.message && <small>{inWords(run.message)}</small>}
    </>
  );
}
