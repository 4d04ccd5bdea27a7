import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Run, RunRepo } from '../../../src/contract/run.ts';
import { request, url } from '../../api/client.ts';
import { Badge, OutcomeBadge } from '../../components/badges.tsx';
import { Card } from '../../components/page.tsx';
import { Loaded, Notice } from '../../components/states.tsx';
import { Steps } from '../../components/steps.tsx';
import { count, duration, figure } from '../../lib/words.ts';
import { type Progress, progressOf } from './progress.ts';
import { RunsAhead } from './runs-ahead.tsx';

const SCAN_PHASES = {
  discover: 'Find files',
  parse: 'Parse',
  resolve: 'Link',
  analyse: 'Follow flows',
  report: 'Report',
};
const PENTEST_PHASES = {
  scan: 'Read the source',
  launch: 'Reach the app',
  discover: 'Find routes',
  verify: 'Test',
  stop: 'Stop',
};
const RECENT_PROOFS = 6;

function RepoProgress({ repo, progress }: { repo: RunRepo; progress: Progress }): ReactNode {
  const event = progress.repos.get(repo.repo);
  const isReading = repo.outcome === null && (event?.kind === 'RepoStarted' || event?.kind === 'RepoProgress');
  const step = event?.kind === 'RepoProgress' ? event : undefined;
  const waiting = <Badge tone={event ? 'good' : undefined}>{event ? 'Source read' : 'Waiting'}</Badge>;
  return (
    <li className="stack tight">
      <div className="row spread">
        <b>{repo.repo}</b>
        <span className="row">
          {repo.n_diags !== null && (
            <span className="muted">
              {count(repo.n_diags, 'finding')}
              {repo.elapsed_ms !== null && ` in ${duration(repo.elapsed_ms)}`}
            </span>
          )}
          {isReading && step && step.total > 1 && (
            <span className="muted">
              {figure(step.done)} of {figure(step.total)}
            </span>
          )}
          {isReading || repo.outcome || event?.kind === 'RepoFailed' ? (
            <OutcomeBadge outcome={event?.kind === 'RepoFailed' ? (repo.outcome ?? 'Failed') : repo.outcome} />
          ) : (
            waiting
          )}
        </span>
      </div>
      {isReading && step && (
        <Steps
          label={`Phases of ${repo.repo}`}
          names={Object.values(SCAN_PHASES)}
          current={Object.keys(SCAN_PHASES).indexOf(step.phase)}
          working
        />
      )}
      {isReading && <progress aria-label={`Progress of ${repo.repo}`} value={step?.done ?? 0} max={step?.total || 1} />}
      {repo.message && <small>{repo.message}</small>}
    </li>
  );
}

function PentestProgress({ progress: { phase, tests, proved } }: { progress: Progress }): ReactNode {
  // These come only with a model, so they share the step of the tests that they follow.
  const isModelsTurn = phase?.phase === 'assist' || phase?.phase === 'attack';
  return (
    <Card title="Live tests">
      <Steps
        label="Phases of the pentest"
        names={Object.values(PENTEST_PHASES)}
        current={Object.keys(PENTEST_PHASES).indexOf(isModelsTurn ? 'verify' : (phase?.phase ?? 'scan'))}
        working
      />
      {tests && <progress aria-label="Tests done" value={tests.done} max={tests.total} />}
      {phase && (
        <p className="muted">
          {tests && phase.phase === 'verify'
            ? `${figure(tests.done)} of ${count(tests.total, 'test')}, ${count(tests.requests, 'request')}, ${figure(proved.length)} proved`
            : phase.message}
        </p>
      )}
      {proved.length > 0 && (
        <ul className="stack tight">
          {proved
            .slice(-RECENT_PROOFS)
            .reverse()
            .map(({ candidate_id, title }) => (
              <li key={candidate_id} className="row nowrap">
                <Badge tone="proved">Proved</Badge>
                {title}
              </li>
            ))}
        </ul>
      )}
    </Card>
  );
}

function ReviewProgress({ done, total }: { done: number; total: number }): ReactNode {
  return (
    <Card title="AI review">
      <progress aria-label="Questions done" value={done} max={total} />
      <p className="muted">
        The scan’s findings are stored. The model has been through {figure(done)} of {count(total, 'question')} about
        routes, findings and libraries. It stops early at the budget, and cancelling keeps what is done.
      </p>
    </Card>
  );
}

export function LiveProgress({ run }: { run: Run }): ReactNode {
  const path = url`/runs/${run.id}/events.jsonl`;
  const events = useQuery({
    queryKey: [path],
    queryFn: async ({ signal }) => progressOf(await (await request(path, { signal })).text()),
  });
  return (
    <Loaded query={events}>
      {(progress) => (
        <>
          {!progress.hasStarted && (
            <Notice>
              <RunsAhead
                projectId={run.project_id}
                before={run.started_at}
                otherwise="This run is waiting for other projects’ runs to end."
              />
            </Notice>
          )}
          {progress.review && <ReviewProgress {...progress.review} />}
          {progress.hasStarted && run.kind === 'Pentest' && <PentestProgress progress={progress} />}
          <Card title="Repos" flush>
            <ul className="lines">
              {run.repos.map((repo) => (
                <RepoProgress key={repo.repo} repo={repo} progress={progress} />
              ))}
            </ul>
          </Card>
        </>
      )}
    </Loaded>
  );
}
