import { FileIcon, GlobeIcon } from '@primer/octicons-react';
import type { ReactNode } from 'react';
import type { Coverage, RouteCoverage, RunFile } from '../../../src/contract/coverage.ts';
import { url } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Badge } from '../../components/badges.tsx';
import { Card, Stat } from '../../components/page.tsx';
import { Empty, Loaded, Notice } from '../../components/states.tsx';
import { Table } from '../../components/table.tsx';
import { count, figure } from '../../lib/words.ts';

const FILE_STATUS = {
  partial: { name: 'In part', tone: 'warn' },
  skipped: { name: 'Skipped', tone: 'warn' },
  analysed: { name: 'Analysed', tone: 'info' },
} as const;

interface RouteRow {
  name: string;
  repo: string;
  cells: RouteCoverage[];
  isTested: boolean;
  /** Why it was not, if so. */
  reason: string;
}

function rowsOf(routes: RouteCoverage[]): RouteRow[] {
  return [...Map.groupBy(routes, ({ repo, method, path }) => JSON.stringify([repo, method, path])).values()].map(
    (cells) => ({
      name: `${cells[0]?.method} ${cells[0]?.path}`,
      repo: cells[0]?.repo ?? 'Found on the running app',
      cells,
      isTested: cells.some(({ status }) => status === 'tested'),
      reason: cells.find(({ reason }) => reason)?.reason ?? '',
    }),
  );
}

/** One word a cell. "Tested" is not green: it says that a check reached a verdict, not that the route is safe. */
function cellOf(cells: RouteCoverage[]): ReactNode {
  if (cells.some(({ status }) => status === 'tested')) return <Badge tone="info">Tested</Badge>;
  const access = cells.find((cell) => cell.access)?.access;
  return (
    <span className="muted unbroken">
      {access === 'allowed' ? 'Reached only' : access ? 'Turned away' : 'Not tested'}
    </span>
  );
}

const MAX_LISTED_REASONS = 8;

function RouteMatrix({ rows, roles }: { rows: RouteRow[]; roles: string[] }): ReactNode {
  const hasOneRepo = rows.every(({ repo }) => repo === rows[0]?.repo);
  const untested = rows.filter(({ isTested }) => !isTested);
  // Each reason is written once, commonest first, and the rows refer to it by number.
  const reasons = [...Map.groupBy(untested, ({ reason }) => reason)].sort(([, a], [, b]) => b.length - a.length);
  const listed = reasons.filter(([, own]) => own.length > 1).slice(0, MAX_LISTED_REASONS);
  const numberOf = ({ reason }: RouteRow): number => listed.findIndex(([each]) => each === reason) + 1;
  const statusOf = (row: RouteRow): string =>
    row.isTested ? 'Tested' : `Not tested${numberOf(row) ? `, reason ${numberOf(row)}` : ''}`;
  return (
    <>
      <div className="card-body stack tight">
        {listed.map(([reason, own], index) => (
          <p key={reason}>
            <b>
              Reason {index + 1}, {count(own.length, 'route')}:
            </b>{' '}
            {reason}
          </p>
        ))}
        {roles.length > 0 && (
          <small>
            “Tested”: a check reached a verdict as that role. “Reached only”: the role was let in, and no check reached
            one.
          </small>
        )}
      </div>
      <Table
        label="routes"
        rows={rows}
        textOf={({ name, repo }) => `${name} ${repo}`}
        facet={{ label: 'Status', of: statusOf }}
        columns={{
          route: ({ name, repo }) => (
            <>
              <code>{name}</code>
              {!hasOneRepo && <small>{repo}</small>}
            </>
          ),
          ...Object.fromEntries(
            roles.map((role) => [
              `As ${role}`,
              ({ cells }: RouteRow) => cellOf(cells.filter((cell) => cell.role === role)),
            ]),
          ),
          'why not tested': (row) =>
            !row.isTested && <small>{numberOf(row) ? `Reason ${numberOf(row)}` : row.reason}</small>,
        }}
      />
    </>
  );
}

function Files({ files }: { files: RunFile[] }): ReactNode {
  const gapsFirst = Object.keys(FILE_STATUS).flatMap((status) => files.filter((file) => file.status === status));
  return (
    <Table
      label="files"
      rows={gapsFirst}
      textOf={({ repo, path }) => `${repo} ${path}`}
      facet={{ label: 'Status', of: ({ status }) => FILE_STATUS[status].name }}
      columns={{
        file: ({ path, reason }) => (
          <>
            <code>{path}</code>
            <small>{reason?.message}</small>
          </>
        ),
        repo: ({ repo }) => repo,
        status: ({ status }) => <Badge tone={FILE_STATUS[status].tone}>{FILE_STATUS[status].name}</Badge>,
        lines: ({ lines }) => (lines > 0 ? figure(lines) : null),
      }}
    />
  );
}

function CoverageView({ coverage: { routes, files, unscanned_repos } }: { coverage: Coverage }): ReactNode {
  const rows = rowsOf(routes);
  const hasLiveTests = rows.some((row) => row.isTested);
  const routesCard = (
    <Card title="Routes by role" flush>
      {rows.length > 0 ? (
        <RouteMatrix rows={rows} roles={[...new Set(routes.flatMap(({ role }) => role ?? []))]} />
      ) : (
        <Empty icon={GlobeIcon} title="No routes">
          This run found no HTTP route.
        </Empty>
      )}
    </Card>
  );
  const share = (part: unknown[], whole: unknown[]): string => `${figure(part.length)} of ${figure(whole.length)}`;
  return (
    <>
      {unscanned_repos.map(({ repo, reason }) => (
        <Notice key={repo} tone="warn">
          <b>{repo}</b> was not scanned. {reason}
        </Notice>
      ))}
      <div className="stats">
        <Stat
          name="Routes tested live"
          value={share(
            rows.filter((row) => row.isTested),
            rows,
          )}
          note="not tested does not mean safe"
        />
        <Stat
          name="Files analysed in full"
          value={share(
            files.filter((file) => file.status === 'analysed'),
            files,
          )}
          note="any others are listed first below"
        />
      </div>
      {hasLiveTests && routesCard}
      <Card title="Files" flush>
        {files.length > 0 ? (
          <Files files={files} />
        ) : (
          <Empty icon={FileIcon} title="No files">
            This run read no source file.
          </Empty>
        )}
      </Card>
      {!hasLiveTests && routesCard}
    </>
  );
}

export function CoverageTab({ runId }: { runId: string }): ReactNode {
  return (
    <Loaded query={useApi<Coverage>(url`/runs/${runId}/coverage`)}>
      {(coverage) => <CoverageView coverage={coverage} />}
    </Loaded>
  );
}
