import { PackageIcon } from '@primer/octicons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { Dependency, Upgrade } from '../../../src/contract/dependency.ts';
import { call, url } from '../../api/client.ts';
import { useApi, useProjects } from '../../api/queries.ts';
import { Badge, SeverityBadge } from '../../components/badges.tsx';
import { DownloadButton } from '../../components/download-button.tsx';
import { FilterSelect } from '../../components/forms.tsx';
import { Card, Page } from '../../components/page.tsx';
import { Empty, Loaded } from '../../components/states.tsx';
import { Table } from '../../components/table.tsx';
import { count, placeOf } from '../../lib/words.ts';
import { Advisories } from './advisories.tsx';
import { REACH_NAMES } from './reach.ts';

const SHOWN_FINDINGS = 5;
const SHOWN_PACKAGES = 100;

function Upgrades({ scope }: { scope: string }): ReactNode {
  return (
    <Card title="Upgrade first" flush>
      <Loaded query={useApi<Upgrade[]>(`/dependencies/upgrades?${scope}`)}>
        {(upgrades) =>
          upgrades.length === 0 ? (
            <Empty icon={PackageIcon} title="No open finding is about a package">
              Each run’s summary says whether dependencies were checked.
            </Empty>
          ) : (
            <Table
              label="upgrades"
              rows={upgrades}
              textOf={({ name, advisories, findings }) =>
                [name, ...advisories, ...findings.map(({ repo }) => repo)].join(' ')
              }
              columns={{
                severity: ({ severity }) => <SeverityBadge severity={severity} />,
                package: ({ ecosystem, name, version, advisories }) => (
                  <>
                    <b>{name}</b> {version}
                    <small>
                      {ecosystem}, {count(advisories.length, 'advisory', 'advisories')}
                    </small>
                  </>
                ),
                use: ({ reach }) => REACH_NAMES[reach],
                'upgrade to': ({ fixed_in }) => (fixed_in ? <code>{fixed_in}</code> : 'No fix known'),
                repos: ({ findings }) => (
                  <span className="row tight">
                    {findings.slice(0, SHOWN_FINDINGS).map(({ id, repo, path }) => (
                      <Link key={id} to={url`/findings/${id}`} title={path}>
                        {repo}
                      </Link>
                    ))}
                    {findings.length > SHOWN_FINDINGS && <small>and {findings.length - SHOWN_FINDINGS} more</small>}
                  </span>
                ),
              }}
            />
          )
        }
      </Loaded>
    </Card>
  );
}

function Packages({ scope }: { scope: string }): ReactNode {
  const [search, setSearch] = useState('');
  const path = `${url`/dependencies?q=${search}`}&limit=${SHOWN_PACKAGES}&${scope}`;
  const query = useQuery({
    queryKey: [path],
    queryFn: ({ signal }) => call<Dependency[]>(path, { signal }),
    placeholderData: keepPreviousData,
  });
  return (
    <Card title="Which repos use a package" flush>
      <div className="table-tools row">
        <input
          type="search"
          aria-label="Search packages"
          placeholder="Search packages"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      </div>
      <Loaded query={query}>
        {(packages) => (
          <>
            <Table
              label="packages"
              rows={packages}
              columns={{
                package: ({ ecosystem, name, version, development }) => (
                  <>
                    <b>{name}</b> {version} {development && <Badge>Development</Badge>}
                    <small>{ecosystem}</small>
                  </>
                ),
                repo: (one) => (
                  <>
                    {one.repo}
                    <small className="mono">{placeOf(one)}</small>
                  </>
                ),
                'brought in by': ({ workspaces, via }) =>
                  workspaces.length > 0 ? 'The repo itself' : via.join(' → ') || 'Not recorded',
              }}
            />
            {packages.length === SHOWN_PACKAGES && (
              <p className="table-foot muted">These are the first {SHOWN_PACKAGES}. Search to see others.</p>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

export function DependenciesPage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const projects = useProjects().data ?? [];
  const chosen = params.get('project_id') ?? '';
  const project = projects.find(({ id }) => id === chosen || projects.length === 1);
  const scope = chosen && url`project_id=${chosen}`;
  return (
    <Page
      title="Dependencies"
      lead="The packages of each repo’s own branch, as its last scan saw them."
      actions={
        <>
          <FilterSelect
            label="Project"
            value={chosen}
            options={projects.map(({ id, name }) => [id, name])}
            onChange={(id) => setParams(id ? { project_id: id } : {})}
          />
          {project && (
            <DownloadButton path={url`/projects/${project.id}/sbom`} name={`${project.name}.cdx.json`}>
              SBOM
            </DownloadButton>
          )}
        </>
      }
    >
      <Advisories />
      <Upgrades scope={scope} />
      <Packages scope={scope} />
    </Page>
  );
}
