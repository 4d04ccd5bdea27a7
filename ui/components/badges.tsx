import {
  AlertIcon,
  CheckCircleIcon,
  CircleSlashIcon,
  ClockIcon,
  VerifiedIcon,
  XCircleIcon,
} from '@primer/octicons-react';
import type { ReactNode } from 'react';
import type { Finding, Severity } from '../../src/contract/finding.ts';
import type { RepoOutcome, Run } from '../../src/contract/run.ts';
import type { SeverityCounts } from '../../src/contract/summary.ts';
import { figure, SEVERITIES, TRIAGE_NAMES } from '../lib/words.ts';
import { Spinner } from './states.tsx';

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'proved';

export function Badge({ tone, children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone ?? ''}`}>{children}</span>;
}

export function SeverityBadge({ severity }: { severity: Severity }): ReactNode {
  return <span className={`badge severity ${severity}`}>{severity}</span>;
}

export function SeverityTally({ counts }: { counts: SeverityCounts }): ReactNode {
  const present = SEVERITIES.filter((severity) => counts[severity] > 0);
  return (
    <span className="row tight">
      {present.map((severity) => (
        <span key={severity} className={`badge ${severity}`}>
          {figure(counts[severity])} {severity.toLowerCase()}
        </span>
      ))}
    </span>
  );
}

/** Nothing for a finding that is simply open. */
export function FindingBadges({
  finding,
}: {
  finding: Pick<Finding, 'status' | 'triage_state' | 'not_seen' | 'reopened_at'>;
}): ReactNode {
  const { status, triage_state, not_seen, reopened_at } = finding;
  return (
    <>
      {status === 'Verified' && (
        <Badge tone="proved">
          <VerifiedIcon size={12} />
          Verified
        </Badge>
      )}
      {Boolean(reopened_at) && status !== 'Closed' && triage_state === 'Open' && <Badge tone="bad">Reopened</Badge>}
      {status === 'Quarantine' && <Badge tone="warn">Quarantined</Badge>}
      {status === 'Closed' && <Badge>Closed</Badge>}
      {status !== 'Closed' && not_seen && <Badge tone="warn">Not seen</Badge>}
      {triage_state !== 'Open' && (
        <Badge tone={triage_state === 'Fixed' ? 'good' : 'info'}>{TRIAGE_NAMES[triage_state]}</Badge>
      )}
    </>
  );
}

export function OutcomeBadge({ outcome }: { outcome: RepoOutcome | null }): ReactNode {
  if (outcome === null)
    return (
      <Badge tone="info">
        <ClockIcon size={12} />
        In progress
      </Badge>
    );
  if (outcome === 'Success')
    return (
      <Badge tone="good">
        <CheckCircleIcon size={12} />
        Done
      </Badge>
    );
  if (outcome === 'Failed')
    return (
      <Badge tone="bad">
        <XCircleIcon size={12} />
        Failed
      </Badge>
    );
  return (
    <Badge tone="warn">
      <AlertIcon size={12} />
      Inconclusive
    </Badge>
  );
}

/** A run that finished without reading all of every repo must not look like a clean one. */
export function RunBadge({ run }: { run: Run }): ReactNode {
  if (run.status === 'Running')
    return (
      <Badge tone="info">
        <Spinner />
        Running
      </Badge>
    );
  if (run.status === 'Cancelled')
    return (
      <Badge>
        <CircleSlashIcon size={12} />
        Cancelled
      </Badge>
    );
  if (run.status === 'Failed') return <OutcomeBadge outcome="Failed" />;
  if (run.repos.some(({ outcome, reading }) => outcome !== 'Success' || reading?.extent === 'part'))
    return (
      <Badge tone="warn">
        <AlertIcon size={12} />
        Finished with gaps
      </Badge>
    );
  return (
    <Badge tone="good">
      <CheckCircleIcon size={12} />
      Finished
    </Badge>
  );
}
