import { PlayIcon } from '@primer/octicons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Run } from '../../../src/contract/run.ts';
import { runLabel } from '../../../src/contract/run-label.ts';
import { call, url } from '../../api/client.ts';
import { useProjectName } from '../../api/queries.ts';
import { RunBadge } from '../../components/badges.tsx';
import { Button } from '../../components/forms.tsx';
import { Card, Page } from '../../components/page.tsx';
import { Empty, Loaded } from '../../components/states.tsx';
import { Table } from '../../components/table.tsx';
import { Stopwatch, Time } from '../../components/time.tsx';
import { count, duration, figure } from '../../lib/words.ts';

const NEWEST = 50;
const MOST = 10_000;

function findingsOf({ repos }: Run): string {
  return repos.some(({ n_diags, reading }) => n_diags !== null && (n_diags > 0 || reading?.extent !== 'nothing'))
    ? figure(repos.reduce((sum, repo) => sum + (repo.n_diags ?? 0), 0))
    : '–';
}

export function RunList({ title, projectId }: { title?: string; projectId?: string }): ReactNode {
  const [limit, setLimit] = useState(NEWEST);
  const path = `/runs?status=All&limit=${limit}${projectId ? url`&project_id=${projectId}` : ''}`;
  const runs = useQuery({
    queryKey: [path],
    queryFn: ({ signal }) => call<Run[]>(path, { signal }),
    placeholderData: keepPreviousData,
  });
  const projectName = useProjectName();
  return (
    <Card title={title} flush>
      <Loaded query={runs}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty icon={PlayIcon} title="No runs yet">
              Scans and pentests show here, whether you, a push or a schedule started them.
            </Empty>
          ) : (
            <Table
              label="runs"
              rows={rows}
              columns={{
                run: (run) => (
                  <Link to={url`/runs/${run.id}`}>
                    {runLabel(run)} of {projectName(run.project_id)}
                  </Link>
                ),
                status: (run) => <RunBadge run={run} />,
                repos: ({ repos }) => (repos.length === 1 ? repos[0]?.repo : count(repos.length, 'repo')),
                'source findings': findingsOf,
                trigger: (run) => run.trigger,
                started: (run) => <Time at={run.started_at} />,
                took: (run) =>
                  run.status === 'Running' ? <Stopwatch since={run.started_at} /> : duration(run.wall_clock_ms ?? 0),
              }}
            />
          )
        }
      </Loaded>
      {limit === NEWEST && runs.data?.length === NEWEST && (
        <div className="table-foot">
          <Button look="small" onClick={() => setLimit(MOST)}>
            Show older runs
          </Button>
        </div>
      )}
    </Card>
  );
}

export function RunsPage(): ReactNode {
  return (
    <Page title="Runs">
      <RunList />
    </Page>
  );
}
