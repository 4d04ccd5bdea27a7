// A query's key starts with its path, so that a change can refresh queries by path.
import {
  QueryCache,
  QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { useRef } from 'react';
import type { Overview } from '../../src/contract/overview.ts';
import type { Project } from '../../src/contract/project.ts';
import { ApiError, call, token, url } from './client.ts';

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    // What is deleted must not stay on screen, as data does after any other failure.
    onError: (error, query) =>
      void (error instanceof ApiError && error.status === 404 && query.setState({ data: undefined })),
  }),
  defaultOptions: {
    // The daemon is usually on this machine, so the browser's idea of being offline says nothing.
    queries: { retry: false, staleTime: 15_000, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});
token.subscribe(() => {
  if (token.get() !== null) return;
  queryClient.clear();
  sessionStorage.clear();
});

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

/** After a deletion, so that Back cannot show what is gone. */
export function forgetOtherPages(): void {
  queryClient.removeQueries({ type: 'inactive' });
}

/** A change made through the API, after which everything is fetched again. Asking twice at once makes it once. */
export function useChange<Reply, Input = void>(
  change: (input: Input) => Promise<Reply>,
  onDone?: (reply: Reply, input: Input) => unknown,
): UseMutationResult<Reply, Error, Input> {
  const underWay = useRef(new Set<string>()).current;
  const mutation = useMutation({
    mutationFn: change,
    onSettled: (_reply, _error, input) => void underWay.delete(JSON.stringify([input])),
    async onSuccess(reply, input) {
      await onDone?.(reply, input);
      void refresh();
    },
  });
  const mutate = (...[input, options]: Parameters<typeof mutation.mutate>): void => {
    if (underWay.has(JSON.stringify([input]))) return;
    underWay.add(JSON.stringify([input]));
    mutation.mutate(input as Input, options);
  };
  return { ...mutation, mutate } as typeof mutation;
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
