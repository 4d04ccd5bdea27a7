import { SearchIcon, ShieldIcon } from '@primer/octicons-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { Link, useSearchParams } from 'react-router';
import { Button } from '../../components/forms.tsx';
import { Card, Page } from '../../components/page.tsx';
import { Empty, Loaded, Notice, Spinner } from '../../components/states.tsx';
import { count, figure } from '../../lib/words.ts';
import { lastList, useBriefs } from './briefs.ts';
import { FilterBar } from './filter-bar.tsx';
import { applyFilters, closes, scopeOf, VIEWS, type View, viewOf } from './filters.ts';
import { TriageList } from './triage-list.tsx';

export function FindingsPage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const search = params.toString();
  const briefs = useBriefs(scopeOf(params));
  const { rows, views, facets } = useMemo(() => applyFilters(briefs.data ?? [], params), [briefs.data, params]);
  useEffect(() => lastList.set({ search, ids: rows.map(({ id }) => id) }), [search, rows]);

  const setFilter = (name: string, value: string): void => {
    const next = new URLSearchParams(params);
    if (value) next.set(name, value);
    else next.delete(name);
    if (name === 'status' && value !== 'Closed' && closes(next.get('triage_state'))) next.delete('triage_state');
    setParams(next, { replace: name === 'q' });
  };
  const head = (
    <>
      <div className="row tight">
        {(Object.keys(VIEWS) as View[]).map((view) => (
          <Button
            key={view}
            look="small"
            aria-pressed={view === viewOf(params)}
            onClick={() => setFilter('status', view)}
          >
            {VIEWS[view]} {figure(views[view])}
          </Button>
        ))}
      </div>
      <small className="row tight" role="status">
        {briefs.isPartial && !briefs.error ? (
          <>
            <Spinner />
            Loading more…
          </>
        ) : (
          count(rows.length, 'finding')
        )}
      </small>
    </>
  );
  const empty = search ? (
    <Empty
      icon={SearchIcon}
      title="No finding matches"
      action={<Button onClick={() => setParams({})}>Clear the filters</Button>}
    />
  ) : (
    <Empty
      icon={ShieldIcon}
      title="No open findings"
      action={
        <Link className="button" to="/projects">
          Go to projects
        </Link>
      }
    >
      Findings come from scans and pentests. What has not been scanned does not show here.
    </Empty>
  );
  return (
    <Page title="Findings">
      <FilterBar params={params} facets={facets} onChange={setFilter} />
      {briefs.data && briefs.error && (
        <Notice tone="bad">
          This list may be incomplete. {briefs.error.message}{' '}
          <Button look="small" onClick={() => briefs.refetch()}>
            Try again
          </Button>
        </Notice>
      )}
      <Card flush>
        <Loaded query={briefs}>{() => <TriageList rows={rows} search={search} head={head} empty={empty} />}</Loaded>
      </Card>
    </Page>
  );
}
