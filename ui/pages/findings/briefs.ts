import { type InfiniteData, useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import type { Page } from '../../../src/contract/common.ts';
import type { FindingBrief } from '../../../src/contract/finding.ts';
import { request, url } from '../../api/client.ts';
import { queryClient } from '../../api/queries.ts';
import { createStore, keep, readKept } from '../../lib/store.ts';

export const BRIEFS_KEY = 'all briefs';
/** A small first page shows at once; the rest follow in large ones. */
const FIRST_PAGE = 500;
const LATER_PAGES = 5000;

/** The list that was last on screen, so that a finding's page can step through it and return to the same place. */
export const lastList = createStore(readKept<{ search: string; ids: string[] }>('list') ?? { search: '', ids: [] });
/** The finding that was last opened or under the cursor. */
export const lastPlace = createStore(readKept<string>('place') ?? null);

// Only now, since a long list is slow to write.
addEventListener('pagehide', () => {
  keep('place', lastPlace.get());
  keep('list', lastList.get());
});

async function readPage(scope: string, cursor: string | null, signal: AbortSignal): Promise<Page<FindingBrief>> {
  const paging = cursor ? url`limit=${String(LATER_PAGES)}&cursor=${cursor}` : `limit=${FIRST_PAGE}`;
  const response = await request(`/findings/briefs?${paging}&${scope}`, { signal });
  const next = /<[^?]*\?([^>]*)>; rel="next"/.exec(response.headers.get('link') ?? '')?.[1];
  return { items: await response.json(), nextCursor: new URLSearchParams(next).get('cursor') };
}

export interface Briefs {
  data: FindingBrief[] | undefined;
  error: Error | null;
  /** More is still to come, so counts are too low. */
  isPartial: boolean;
  refetch(): unknown;
}

export function useBriefs(scope: string): Briefs {
  const { data, error, hasNextPage, isFetching, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: [BRIEFS_KEY, scope],
    queryFn: ({ pageParam, signal }) => readPage(scope, pageParam, signal),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    staleTime: 120_000,
    structuralSharing: false,
  });
  const pages = data?.pages;
  useEffect(() => {
    if (pages && hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [pages, hasNextPage, isFetching, error, fetchNextPage]);
  return { data: useMemo(() => pages?.flatMap(({ items }) => items), [pages]), error, isPartial: hasNextPage, refetch };
}

/** Changes the rows that are held, which for a long list is far quicker than fetching it again. */
export function amendBriefs(amend: (finding: FindingBrief) => FindingBrief): void {
  for (const query of queryClient.getQueryCache().findAll({ queryKey: [BRIEFS_KEY] })) {
    const { isInvalidated, fetchStatus, dataUpdatedAt } = query.state;
    const { queryKey } = query;
    // A fetch under way would bring back the rows as they were.
    void queryClient.cancelQueries({ queryKey });
    queryClient.setQueryData<InfiniteData<Page<FindingBrief>>>(
      queryKey,
      (held) => held && { ...held, pages: held.pages.map((page) => ({ ...page, items: page.items.map(amend) })) },
      { updatedAt: dataUpdatedAt },
    );
    if (isInvalidated || fetchStatus === 'fetching') void queryClient.invalidateQueries({ queryKey });
  }
}
