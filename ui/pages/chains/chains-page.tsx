import { WorkflowIcon } from '@primer/octicons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { Chain } from '../../../src/contract/chain.ts';
import type { Finding } from '../../../src/contract/finding.ts';
import type { RepoOverview } from '../../../src/contract/overview.ts';
import { call, url } from '../../api/client.ts';
import { useApi, useOverview, useProjectName } from '../../api/queries.ts';
import { SeverityBadge } from '../../components/badges.tsx';
import { Card, Page } from '../../components/page.tsx';
import { Empty, Loaded } from '../../components/states.tsx';
import { Time } from '../../components/time.tsx';
import { count, routeOf, SEVERITIES } from '../../lib/words.ts';
import { Flow } from '../finding/flow.tsx';
import { ChainGraph } from './chain-graph.tsx';

/** More than this in one drawing cannot be read; the list below it has them all. */
const DRAWN = 12;
/** Each costs a request. */
const WITH_ENTRY = 50;

/** Chains to one flaw share a title; where the input enters tells them apart. */
function Entry({ findingId }: { findingId: string }): ReactNode {
  const route = useApi<Finding>(url`/findings/${findingId}`).data?.routes[0];
  return route && <span className="finding-route mono clip">{routeOf(route)}</span>;
}

export function ChainLines({ chains }: { chains: Chain[] }): ReactNode {
  return (
    <ul className="lines">
      {chains.map(({ id, severity, title, repos, finding_ids: [first] }, index) => (
        <li key={id} className="finding-line">
          <SeverityBadge severity={severity} />
          <div className="finding-text">
            <Link to={url`/chains/${id}`}>{title}</Link>
            <p>
              <small>{repos.join(' → ')}</small>
            </p>
          </div>
          {first && index < WITH_ENTRY && <Entry findingId={first} />}
        </li>
      ))}
    </ul>
  );
}

/** The most severe first. */
async function currentChains(projectIds: string[], signal: AbortSignal): Promise<Chain[]> {
  const lists = await Promise.all(projectIds.map((id) => call<Chain[]>(url`/projects/${id}/chains`, { signal })));
  return lists.flat().sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

function CurrentChains({ repos }: { repos: RepoOverview[] }): ReactNode {
  const projectName = useProjectName();
  const projectIds = [...new Set(repos.map((repo) => repo.project_id))];
  const chains = useQuery({
    queryKey: ['/chains', projectIds],
    queryFn: ({ signal }) => currentChains(projectIds, signal),
  });
  return (
    <Loaded query={chains}>
      {(all) =>
        all.length === 0 ? (
          <Card flush>
            <Empty icon={WorkflowIcon} title="No chains">
              A chain shows when one repo passes input on to a flaw in another. Put the services in one project and scan
              them.
            </Empty>
          </Card>
        ) : (
          [...Map.groupBy(all, (chain) => chain.project_id)].map(([projectId, own]) => (
            <Card
              key={projectId}
              title={projectName(projectId)}
              actions={
                <small>
                  {own.length > DRAWN && `${DRAWN} drawn of `}
                  {count(own.length, 'chain')}
                </small>
              }
              flush
            >
              <ChainGraph chains={own.slice(0, DRAWN)} label={`Chains of ${projectName(projectId)}`} />
              <ChainLines chains={own} />
            </Card>
          ))
        )
      }
    </Loaded>
  );
}

export function ChainsPage(): ReactNode {
  return (
    <Page title="Chains" lead="Input that enters one repo and reaches a flaw in another, as of each repo’s last scan.">
      <Loaded query={useOverview()}>{({ repos }) => <CurrentChains repos={repos} />}</Loaded>
    </Page>
  );
}

function Member({ id, place }: { id: string; place: number }): ReactNode {
  return (
    <Loaded query={useApi<Finding>(url`/findings/${id}`)}>
      {(finding) => (
        <Flow
          finding={finding}
          title={
            <>
              {place}. In {finding.repo}: <Link to={url`/findings/${id}`}>{finding.title}</Link>
            </>
          }
        />
      )}
    </Loaded>
  );
}

export function ChainPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded query={useApi<Chain>(url`/chains/${id}`)}>
      {(chain) => (
        <Page
          title={chain.title}
          trail={[['Chains', '/chains']]}
          lead={
            <>
              <SeverityBadge severity={chain.severity} />
              <p>
                Found by <Link to={url`/runs/${chain.run_id}`}>a run</Link> <Time at={chain.created_at} />
              </p>
            </>
          }
        >
          <Card flush>
            <ChainGraph chains={[chain]} label="The chain" />
          </Card>
          {chain.finding_ids.map((member, index) => (
            <Member key={member} id={member} place={index + 1} />
          ))}
        </Page>
      )}
    </Loaded>
  );
}
