import { RepoIcon, ShieldIcon } from '@primer/octicons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { FindingBrief } from '../../../src/contract/finding.ts';
import type { Overview } from '../../../src/contract/overview.ts';
import { url } from '../../api/client.ts';
import { useApi, useOverview, useProjectName } from '../../api/queries.ts';
import { Bars } from '../../components/bars.tsx';
import { FindingLines } from '../../components/finding-line.tsx';
import { Card, Page, Stat } from '../../components/page.tsx';
import { Empty, Loaded, Notice } from '../../components/states.tsx';
import { Table } from '../../components/table.tsx';
import { count, figure, SEVERITIES, totalOf } from '../../lib/words.ts';
import { LastRun, RepoFindings } from './repo-cells.tsx';
import { TrendChart } from './trend-chart.tsx';

const SHOWN = 6;

function NeedsAttention(): ReactNode {
  const verified = useApi<FindingBrief[]>(`/findings/briefs?status=Verified&limit=${SHOWN}`);
  const open = useApi<FindingBrief[]>(`/findings/briefs?status=Open&limit=${SHOWN}`);
  return (
    <Card title="Needs attention" actions={<Link to="/findings">All findings</Link>} flush>
      <Loaded query={verified}>
        {(proved) => (
          <Loaded query={open}>
            {(rest) =>
              proved.length + rest.length > 0 ? (
                <FindingLines findings={[...proved, ...rest].slice(0, SHOWN)} />
              ) : (
                <Empty icon={ShieldIcon} title="No open findings">
                  That holds for what was analysed. The list of repos below says what was not.
                </Empty>
              )
            }
          </Loaded>
        )}
      </Loaded>
    </Card>
  );
}

function Figures({ overview: { open, verified, quarantined, repos, trend } }: { overview: Overview }): ReactNode {
  const projectName = useProjectName();
  const scanned = repos.filter((repo) => repo.reading && repo.reading.extent !== 'nothing').length;
  const inPart = repos.filter((repo) => repo.reading?.extent === 'part').length;
  const hasFigures = scanned + totalOf(open) + quarantined > 0;
  const troubled = repos.filter(({ last_run }) => last_run?.outcome && last_run.outcome !== 'Success').length;
  return (
    <>
      {troubled > 0 && (
        <Notice tone="warn">
          The last run of {count(troubled, 'repo')} did not end well, so these figures may be out of date.
        </Notice>
      )}
      {hasFigures && (
        <>
          <div className="stats">
            <Stat
              name="Verified"
              tone="proved"
              value={figure(totalOf(verified))}
              note="proved on the running app"
              to="/findings?status=Verified"
            />
            <Stat name="Open" value={figure(totalOf(open))} note="the verified included" to="/findings" />
            <Stat name="In quarantine" value={figure(quarantined)} note="low confidence, to review" to="/quarantine" />
            <Stat
              name="Repos scanned"
              value={`${figure(scanned)} of ${figure(repos.length)}`}
              note={
                scanned < repos.length
                  ? 'the rest are unknown'
                  : inPart > 0
                    ? `${figure(inPart)} only in part`
                    : 'each read in full'
              }
              to="/projects"
            />
          </div>
          <div className="with-aside stretch">
            <NeedsAttention />
            <div className="stack">
              <Card title="Open by severity">
                <Bars
                  bars={SEVERITIES.map((name) => ({
                    name,
                    value: open[name],
                    tone: name,
                    to: `/findings?severity=${name}`,
                  }))}
                />
              </Card>
              <Card title={`Open over ${trend.length} days`}>
                <TrendChart trend={trend} />
              </Card>
            </div>
          </div>
        </>
      )}
      {!hasFigures && <Notice>No code has been read yet. Open a project and choose Scan.</Notice>}
      <Card title="Repos" flush>
        <Table
          label="repos"
          rows={repos}
          columns={{
            repo: ({ repo }) => <b>{repo}</b>,
            project: ({ project_id }) => <Link to={url`/projects/${project_id}`}>{projectName(project_id)}</Link>,
            'open findings': (standing) => <RepoFindings standing={standing} />,
            verified: (standing) => figure(totalOf(standing.verified)),
            'last run': (standing) => <LastRun standing={standing} />,
          }}
        />
      </Card>
    </>
  );
}

export function OverviewPage(): ReactNode {
  return (
    <Page title="Overview">
      <Loaded query={useOverview()}>
        {(overview) =>
          overview.repos.length > 0 ? (
            <Figures overview={overview} />
          ) : (
            <Card flush>
              <Empty
                icon={RepoIcon}
                title="Nothing to scan yet"
                action={
                  <Link className="button primary" to="/projects">
                    Go to projects
                  </Link>
                }
              >
                Add a repo to a project, and what needs your attention shows here.
              </Empty>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}
