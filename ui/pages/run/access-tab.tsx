import { GlobeIcon } from '@primer/octicons-react';
import type { ReactNode } from 'react';
import type { RouteAccess } from '../../../src/contract/access.ts';
import { ACCESS_LEVELS, describeGuard, describeRecord } from '../../../src/contract/access-words.ts';
import type { Coverage, RunRoute } from '../../../src/contract/coverage.ts';
import { url } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Badge } from '../../components/badges.tsx';
import { Card } from '../../components/page.tsx';
import { Empty, Loaded } from '../../components/states.tsx';
import { Table } from '../../components/table.tsx';
import { type AccessRow, accessRowsOf, VISITOR } from './access-rows.ts';

function bySource({ source }: AccessRow): ReactNode {
  if (!source) return <span className="muted">Not in the map</span>;
  const notes = [
    ...source.guards.map((guard) => `${describeGuard(guard)}, ${guard.path}:${guard.line}`),
    ...source.records.filter(({ picked_by }) => picked_by.length > 0).map(describeRecord),
    source.unknown_because,
    source.public_because && `Public on purpose: ${source.public_because}`,
  ];
  const isOpen = source.level === 'unknown' || (source.level === 'public' && !source.public_because);
  return (
    <>
      <Badge tone={isOpen ? 'warn' : 'info'}>{ACCESS_LEVELS[source.level]}</Badge>
      {[...new Set(notes)].map((note) => note && <small key={note}>{note}</small>)}
    </>
  );
}

function expected(source: RouteAccess | undefined, role: string): string {
  if (!source || source.level === 'unknown') return 'unknown';
  if (source.level === 'public') return 'allowed';
  if (role === VISITOR) return 'refused';
  if (source.level === 'privileged') return `needs ${source.guards.at(-1)?.role ?? 'a privilege'}`;
  return source.records.some(({ tied_by }) => tied_by) ? 'own records' : 'allowed';
}

function cellOf({ source, cells }: AccessRow, role: string): ReactNode {
  const { access, access_evidence } = cells.find((cell) => cell.role === role) ?? {};
  return (
    <>
      {access ? (
        <Badge tone="info">{access === 'allowed' ? 'Allowed' : 'Refused'}</Badge>
      ) : (
        <span className="muted unbroken">Not tested</span>
      )}
      <small>{access_evidence ?? (access && 'By the status of its replies.')}</small>
      <small>Source: {expected(source, role)}</small>
    </>
  );
}

function AccessView({ routes, coverage }: { routes: RunRoute[]; coverage: Coverage }): ReactNode {
  const rows = accessRowsOf(routes, coverage.routes);
  const roles = [...new Set(coverage.routes.flatMap(({ role }) => role ?? []))];
  const hasOneRepo = rows.every(({ repo }) => repo === rows[0]?.repo);
  if (rows.length === 0) {
    return (
      <Empty icon={GlobeIcon} title="No routes">
        This run found no HTTP route.
      </Empty>
    );
  }
  return (
    <Card title="Who gets into each route" flush>
      <div className="card-body stack tight">
        <small>
          By the source, a route is <b>public</b> (no guard refuses a visitor), for anyone <b>signed in</b>,{' '}
          <b>privileged</b> (a guard refuses an ordinary user) or <b>unknown</b>.
        </small>
        <small>
          {roles.length > 0
            ? '“Allowed”: the running app served that role. “Refused”: it did not. “Not tested”: no reply showed either, which does not mean safe. Routes on which the source and the app disagree come first.'
            : 'A pentest with roles adds what the running app answers each of them.'}
        </small>
      </div>
      <Table
        label="routes"
        rows={rows}
        textOf={({ name, repo }) => `${name} ${repo ?? ''}`}
        facet={{
          label: 'Level',
          of: ({ source, disagreement }) => (disagreement ? 'disagreement' : ACCESS_LEVELS[source?.level ?? 'unknown']),
        }}
        columns={{
          route: ({ name, repo, disagreement }) => (
            <>
              <code>{name}</code>
              {!hasOneRepo && <small>{repo ?? 'Found on the running app'}</small>}
              {disagreement && (
                <small>
                  <Badge tone="warn">Disagrees</Badge> {disagreement}
                </small>
              )}
            </>
          ),
          'by the source': bySource,
          ...Object.fromEntries(
            roles.map((role) => [`As ${role === VISITOR ? 'a visitor' : role}`, (row: AccessRow) => cellOf(row, role)]),
          ),
        }}
      />
    </Card>
  );
}

export function AccessTab({ runId }: { runId: string }): ReactNode {
  const routes = useApi<RunRoute[]>(url`/runs/${runId}/routes`);
  const coverage = useApi<Coverage>(url`/runs/${runId}/coverage`);
  return (
    <Loaded query={routes}>
      {(all) => <Loaded query={coverage}>{(live) => <AccessView routes={all} coverage={live} />}</Loaded>}
    </Loaded>
  );
}
