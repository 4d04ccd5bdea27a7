import { ChevronDownIcon, ChevronUpIcon } from '@primer/octicons-react';
import { type ReactNode, useEffect } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import type { Finding } from '../../../src/contract/finding.ts';
import type { QuarantineReply } from '../../../src/contract/quarantine.ts';
import { post, url } from '../../api/client.ts';
import { useApi, useChange, useProjectName } from '../../api/queries.ts';
import { FindingBadges, SeverityBadge } from '../../components/badges.tsx';
import { Button } from '../../components/forms.tsx';
import { Card, Facts, Page } from '../../components/page.tsx';
import { Prose } from '../../components/prose.tsx';
import { Loaded, Notice, Problem } from '../../components/states.tsx';
import { Time } from '../../components/time.tsx';
import { useShortcuts } from '../../lib/shortcuts.ts';
import { useStore } from '../../lib/store.ts';
import { figure, ORIGIN_NAMES, placeOf } from '../../lib/words.ts';
import { lastList, lastPlace } from '../findings/briefs.ts';
import { AdvisoryTable } from './advisory-table.tsx';
import { Flow } from './flow.tsx';
import { History } from './history.tsx';
import { OpinionCard } from './opinion.tsx';
import { Proof } from './proof.tsx';
import { ReachedBy } from './reached-by.tsx';
import { ReportedBy } from './reported-by.tsx';
import { Reproduce } from './reproduce.tsx';
import { TriageCard } from './triage-card.tsx';

function Details({ finding }: { finding: Finding }): ReactNode {
  const projectName = useProjectName();
  const { cwe } = finding;
  return (
    <Card title="Details">
      <Facts
        facts={{
          Project: <Link to={url`/projects/${finding.project_id}`}>{projectName(finding.project_id)}</Link>,
          Weakness: cwe > 0 && (
            <a href={`https://cwe.mitre.org/data/definitions/${cwe}.html`} target="_blank" rel="noreferrer">
              CWE-{cwe}
            </a>
          ),
          Rule: <code>{finding.rule}</code>,
          Confidence: finding.confidence,
          'Found by': ORIGIN_NAMES[finding.origin],
          Chain: finding.chain_id && <Link to={url`/chains/${finding.chain_id}`}>Across repos</Link>,
          'First seen': <Time at={finding.first_seen} />,
          'Last seen': (
            <Link to={url`/runs/${finding.run_id}`}>
              <Time at={finding.last_seen} />
            </Link>
          ),
        }}
      />
    </Card>
  );
}

function Quarantined({ id }: { id: string }): ReactNode {
  const promote = useChange(() => post<QuarantineReply>(url`/quarantine/${id}/promote`));
  return (
    <>
      <Notice tone="warn">
        Its confidence is low, so reports leave it out.{' '}
        <Button look="small" busy={promote.isPending} onClick={() => promote.mutate()}>
          Promote
        </Button>
      </Notice>
      <Problem of={promote} />
    </>
  );
}

function FindingView({ finding, back, stepper }: { finding: Finding; back: string; stepper: ReactNode }): ReactNode {
  return (
    <Page
      title={finding.title}
      trail={[
        ['Findings', back],
        [finding.repo, url`/findings?repo=${finding.repo}`],
      ]}
      lead={
        <>
          <SeverityBadge severity={finding.severity} />
          <FindingBadges finding={finding} />
          <code>{placeOf(finding)}</code>
        </>
      }
      actions={stepper}
    >
      {finding.status === 'Quarantine' && <Quarantined id={finding.id} />}
      {finding.not_seen && (
        <Notice tone="warn">The last scan could not tell whether this is still there. {finding.not_seen}</Notice>
      )}
      {finding.suppression && <Notice>An ignore comment or a setting covers this. {finding.suppression.reason}</Notice>}
      <div className="with-aside">
        <div className="stack">
          <Card>
            <p className="prose">
              <Prose text={finding.message} />
            </p>
            {Boolean(finding.confidence_reasons?.length) && (
              <p className="prose">
                <b>Why its confidence is {finding.confidence.toLowerCase()}.</b>{' '}
                <Prose text={finding.confidence_reasons?.map(({ message }) => message).join(' ') ?? ''} />
              </p>
            )}
            {finding.remediation && (
              <p className="prose">
                <b>How to fix it.</b> <Prose text={finding.remediation} />
              </p>
            )}
          </Card>
          {finding.dependency && <AdvisoryTable {...finding.dependency} />}
          <Flow finding={finding} />
          <Proof finding={finding} />
          <OpinionCard findingId={finding.id} />
          {!finding.dependency && !finding.commit && <Reproduce findingId={finding.id} />}
        </div>
        <div className="stack">
          <TriageCard finding={finding} />
          {finding.routes.length > 0 && <ReachedBy routes={finding.routes} />}
          <ReportedBy sources={finding.sources} origin={finding.origin} />
          <Details finding={finding} />
          <History findingId={finding.id} />
        </div>
      </div>
    </Page>
  );
}

export function FindingPage(): ReactNode {
  const { id = '' } = useParams();
  const navigate = useNavigate();
  const { search, ids } = useStore(lastList);
  useEffect(() => lastPlace.set(id), [id]);
  const place = ids.indexOf(id);
  const back = search && place >= 0 ? `/findings?${search}` : '/findings';
  const step = (by: number): void => {
    const next = place >= 0 && ids[place + by];
    if (next) void navigate(url`/findings/${next}`, { replace: true });
  };
  useShortcuts({ j: () => step(1), k: () => step(-1), Escape: () => navigate(back) });
  const stepper = place >= 0 && (
    <>
      <span className="muted">
        {figure(place + 1)} of {figure(ids.length)}
      </span>
      <Button
        icon={ChevronUpIcon}
        aria-label="Previous finding"
        title="Previous (k)"
        disabled={place === 0}
        onClick={() => step(-1)}
      />
      <Button
        icon={ChevronDownIcon}
        aria-label="Next finding"
        title="Next (j)"
        disabled={place === ids.length - 1}
        onClick={() => step(1)}
      />
    </>
  );
  return (
    <Loaded query={useApi<Finding>(url`/findings/${id}`)}>
      {(finding) => <FindingView finding={finding} back={back} stepper={stepper} />}
    </Loaded>
  );
}
