// A query's key starts with its path, so that a change can refresh queries by path.
import { QueryClient, type UseMutationResult, type UseQueryResult, useMutation, useQuery } from '@tanstack/react-query';
import type { Overview } from '../../src/contract/overview.ts';
import type { Project } from '../../src/contract/project.ts';
import { call, token, url } from './client.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The daemon is usually on this machine, so the browser's idea of being offline says nothing.
    queries: { retry: false, staleTime: 15_000, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});
token.subscribe(() => token.get() === null && queryClient.clear());

/** With a null path, nothing is fetched. */
export function useApi<Reply>(path: string | null): UseQueryResult<Reply> {
  return useQuery({
    queryKey: [path],
    queryFn: ({ signal }) => call<Reply>(path ?? '', { signal }),
    enabled: path !== null,
  });
}

/** Fetches again what is on screen, and marks the rest as stale. */
export async function refresh(concerns: (path: string) => boolean = () => true): Promise<void> {
  const filter = { predicate: ({ queryKey }: { queryKey: readonly unknown[] }) => concerns(String(queryKey[0])) };
  // A first fetch that is under way may have been answered before the change.
  await queryClient.cancelQueries(filter);
  await queryClient.invalidateQueries(filter);
}

/** A change made through the API, after which everything is fetched again. */
export function useChange<Reply, Input = void>(
  change: (input: Input) => Promise<Reply>,
  onDone?: (reply: Reply, input: Input) => unknown,
): UseMutationResult<Reply, Error, Input> {
  return useMutation({
    mutationFn: change,
    async onSuccess(reply, input) {
      await onDone?.(reply, input);
      void refresh();
    },
  });
}

export function useProjects(): UseQueryResult<Project[]> {
  return useApi('/projects');
}

export function useProjectName(): (id: string) => string {
  const { data } = useProjects();
  return (id) => data?.find((project) => project.id === id)?.name ?? '…';
}

export function useOverview(projectId?: string): UseQueryResult<Overview> {
  const scope = projectId ? url`&project_id=${projectId}` : '';
  return useApi(`/overview?utc_offset=${-new Date().getTimezoneOffset()}${scope}`);
}
