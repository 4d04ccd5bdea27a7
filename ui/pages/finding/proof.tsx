import { SyncIcon } from '@primer/octicons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Link } from 'react-router';
import type { Finding } from '../../../src/contract/finding.ts';
import type { LastRetest, RetestPlan, RetestReply, VerificationAttempt } from '../../../src/contract/pentest.ts';
import { call, post, url } from '../../api/client.ts';
import { useApi, useChange } from '../../api/queries.ts';
import { Badge } from '../../components/badges.tsx';
import { Button, SelectField } from '../../components/forms.tsx';
import { Card } from '../../components/page.tsx';
import { Prose } from '../../components/prose.tsx';
import { Loaded, Notice, Problem } from '../../components/states.tsx';
import { Time } from '../../components/time.tsx';
import { inWords } from '../../lib/field-names.ts';
import { useKept } from '../../lib/store.ts';
import { count, labelOf } from '../../lib/words.ts';
import { Artifacts } from './artifacts.tsx';
import { ExchangeView } from './exchange.tsx';
import { RetestDialog } from './retest-dialog.tsx';

const VERDICT_TONES = { Confirmed: 'proved', Refuted: 'good', Inconclusive: 'warn' } as const;
const RETESTS = {
  Fixed: { tone: 'good', text: 'Fixed.' },
  StillVulnerable: { tone: 'bad', text: 'Still vulnerable.' },
  Inconclusive: { tone: 'warn', text: 'The retest was inconclusive.' },
} as const;

function Attempt({ attempt }: { attempt: VerificationAttempt }): ReactNode {
  const { status, reason, exchanges, run_id } = attempt;
  const pair = exchanges.filter(({ decided, decisive }) => decided ?? decisive);
  return (
    <>
      <div className="stack tight">
        <p className="prose">
          <Badge tone={VERDICT_TONES[status]}>{status}</Badge> <Prose text={reason} />
        </p>
        <small>
          {count(attempt.request_count, 'request')} in <Link to={url`/runs/${run_id}`}>this run</Link>,{' '}
          <Time at={attempt.finished_at} />
        </small>
      </div>
      {pair.length > 0 && (
        <div className="halves">
          {pair.map((exchange, index) => (
            <ExchangeView key={index} exchange={exchange} against={pair.find((other) => other !== exchange)} />
          ))}
        </div>
      )}
      {exchanges.length > pair.length && (
        <details>
          <summary>All {exchanges.length} kept requests, in order</summary>
          <div className="halves">
            {exchanges.map((exchange, index) => (
              <ExchangeView key={index} exchange={exchange} />
            ))}
          </div>
        </details>
      )}
      <Artifacts attempt={attempt} />
    </>
  );
}

function Attempts({ attempts }: { attempts: VerificationAttempt[] }): ReactNode {
  const [chosenId, setChosenId] = useState<string>();
  // The newest run that decided anything says most, and within it a proof.
  const decided = attempts.filter(({ status }) => status !== 'Inconclusive');
  const telling =
    decided.find(({ run_id, status }) => run_id === decided[0]?.run_id && status === 'Confirmed') ??
    decided[0] ??
    attempts[0];
  const later = attempts[0]?.run_id === telling?.run_id ? undefined : attempts[0];
  const attempt = attempts.find(({ id }) => id === chosenId) ?? telling;
  const names = attempts.map(({ id, status, check, started_at }) => [
    id,
    `${status}: ${labelOf(check)}, ${new Date(started_at).toLocaleString()}`,
  ]);
  return (
    attempt && (
      <>
        {later && attempt === telling && <Notice tone="warn">A later attempt was inconclusive. {later.reason}</Notice>}
        <Attempt key={attempt.id} attempt={attempt} />
        {attempts.length > 1 && (
          <SelectField
            label="Attempt shown"
            options={Object.fromEntries(names)}
            value={attempt.id}
            onChange={setChosenId}
          />
        )}
      </>
    )
  );
}

export function Proof({ finding }: { finding: Finding }): ReactNode {
  const attempts = useApi<VerificationAttempt[]>(url`/findings/${finding.id}/verification-attempts`);
  const [asking, setAsking] = useState<RetestPlan>();
  const retest = useChange(({ writes }: RetestPlan) =>
    post<RetestReply>(url`/findings/${finding.id}/retest`, { allow_state_changing_live_probes: writes.length > 0 }),
  );
  const plan = useMutation({
    mutationFn: () => call<RetestPlan>(url`/findings/${finding.id}/retest-plan`),
    onSuccess: (given) => (given.writes.length + given.commands.length > 0 ? setAsking(given) : retest.mutate(given)),
  });
  const wasProved = attempts.data?.some(({ status }) => status === 'Confirmed');
  const last = useApi<LastRetest>(url`/findings/${finding.id}/retest`).data;
  // An older retest's verdict may no longer hold, so only one that was seen running is shown.
  const [watchedId, setWatchedId] = useKept<string>(`retest.${finding.id}`);
  const runningId = last?.verdict === null ? last.run_id : undefined;
  const watch = useEffectEvent(setWatchedId);
  useEffect(() => void (runningId && watch(runningId)), [runningId]);
  useEffect(() => () => watch(undefined), []);
  const isRetesting = retest.isPending || (runningId !== undefined && runningId !== retest.data?.run_id);
  const outcome = isRetesting ? undefined : (last?.run_id === watchedId && last?.verdict) || retest.data;
  const verdict = outcome && RETESTS[outcome.status];
  return (
    <Card
      title="Live proof"
      actions={
        wasProved && (
          <Button look="small" icon={SyncIcon} busy={plan.isPending || isRetesting} onClick={() => plan.mutate()}>
            Retest
          </Button>
        )
      }
    >
      {isRetesting && (
        <Notice>
          A retest is under way: the code is scanned, and the proof’s requests are sent again.{' '}
          {runningId && <Link to={url`/runs/${runningId}`}>Follow its run</Link>}
        </Notice>
      )}
      {verdict && (
        <Notice tone={verdict.tone}>
          <b>{verdict.text}</b> {inWords(outcome.reason)}
        </Notice>
      )}
      {asking && (
        <RetestDialog
          plan={asking}
          onClose={() => setAsking(undefined)}
          onAccept={() => {
            retest.mutate(asking);
            setAsking(undefined);
          }}
        />
      )}
      <Problem of={plan} />
      <Problem of={retest} />
      <Loaded query={attempts}>
        {(all) =>
          all.length > 0 ? (
            <Attempts attempts={all} />
          ) : (
            <p className="muted">
              This has not been tested on a running app. A pentest of{' '}
              <Link to={url`/projects/${finding.project_id}`}>its project</Link> can try to prove it.
            </p>
          )
        }
      </Loaded>
    </Card>
  );
}
