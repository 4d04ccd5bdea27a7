import { StopIcon } from '@primer/octicons-react';
import type { ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import type { Run } from '../../../src/contract/run.ts';
import { runLabel } from '../../../src/contract/run-label.ts';
import { post, url } from '../../api/client.ts';
import { useApi, useChange, useProjectName } from '../../api/queries.ts';
import { RunBadge } from '../../components/badges.tsx';
import { Button } from '../../components/forms.tsx';
import { Page, Tabs } from '../../components/page.tsx';
import { Loaded, Notice, Problem } from '../../components/states.tsx';
import { Stopwatch, Time } from '../../components/time.tsx';
import { inWords } from '../../lib/field-names.ts';
import { duration } from '../../lib/words.ts';
import { UndoImport } from '../project/undo-import.tsx';
import { AccessTab } from './access-tab.tsx';
import { AiTab } from './ai-tab.tsx';
import { CoverageTab } from './coverage-tab.tsx';
import { DiffTab } from './diff-tab.tsx';
import { LiveProgress } from './live-progress.tsx';
import { AuditTab, BusinessLogicTab, TestsTab } from './pentest-tabs.tsx';
import { SummaryTab } from './summary-tab.tsx';

const TABS = [
  { segment: '', name: 'Summary', View: SummaryTab },
  { segment: 'diff', name: 'Changes', View: DiffTab },
  { segment: 'coverage', name: 'Coverage', View: CoverageTab },
  { segment: 'access', name: 'Access', View: AccessTab },
  { segment: 'tests', name: 'Tests', View: TestsTab, isLive: true },
  { segment: 'business-logic', name: 'Business logic', View: BusinessLogicTab, isLive: true },
  { segment: 'audit', name: 'Audit', View: AuditTab, isLive: true },
  { segment: 'ai', name: 'AI calls', View: AiTab },
];

const TRIGGERS = { Manual: 'by hand', Webhook: 'by a push', Cron: 'by a schedule' };

function Results({ run, tab }: { run: Run; tab: string }): ReactNode {
  const usedAi = useApi<unknown[]>(url`/runs/${run.id}/traces?limit=1`).data?.length === 1 || tab === 'ai';
  const tabs = TABS.filter(({ isLive, segment }) => (segment === 'ai' ? usedAi : !isLive || run.kind === 'Pentest'));
  const View = tabs.find(({ segment }) => segment === tab)?.View ?? SummaryTab;
  return (
    <>
      <Tabs base={url`/runs/${run.id}`} tabs={Object.fromEntries(tabs.map(({ segment, name }) => [segment, name]))} />
      <View runId={run.id} />
    </>
  );
}

function RunView({ run, tab }: { run: Run; tab: string }): ReactNode {
  const project = useProjectName()(run.project_id);
  const navigate = useNavigate();
  const cancel = useChange(() => post(url`/runs/${run.id}/cancel`));
  const isRunning = run.status === 'Running';
  return (
    <Page
      title={`${runLabel(run)} of ${project}`}
      trail={[
        ['Runs', '/runs'],
        [project, url`/projects/${run.project_id}`],
      ]}
      lead={
        <>
          <span role="status">
            <RunBadge run={run} />
          </span>
          <span>
            Started <Time at={run.started_at} /> {TRIGGERS[run.trigger]} ·{' '}
            {isRunning ? <Stopwatch since={run.started_at} /> : duration(run.wall_clock_ms ?? 0)}
          </span>
        </>
      }
      actions={
        isRunning ? (
          <Button look="danger" icon={StopIcon} busy={cancel.isPending} onClick={() => cancel.mutate()}>
            Cancel the run
          </Button>
        ) : (
          <>
            {run.kind === 'Import' && run.status === 'Finished' && (
              <UndoImport runId={run.id} onDone={() => navigate(url`/projects/${run.project_id}`)} />
            )}
            <Link className="button primary" to={url`/findings?run_id=${run.id}`}>
              See its findings
            </Link>
          </>
        )
      }
    >
      <Problem of={cancel} />
      {run.error && <Notice tone={run.status === 'Failed' ? 'bad' : 'warn'}>{inWords(run.error)}</Notice>}
      {run.repos
        .filter(({ removed }) => removed)
        .map(({ repo }) => (
          <Notice key={repo} tone="warn">
            <b>{repo}</b> has since been deleted, and its findings with it, so this run no longer lists them.
          </Notice>
        ))}
      {isRunning ? <LiveProgress run={run} /> : <Results run={run} tab={tab} />}
    </Page>
  );
}

export function RunPage(): ReactNode {
  const { id = '', tab = '' } = useParams();
  return <Loaded query={useApi<Run>(url`/runs/${id}`)}>{(run) => <RunView run={run} tab={tab} />}</Loaded>;
}
