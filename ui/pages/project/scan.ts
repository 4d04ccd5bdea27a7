import type { UseMutationResult } from '@tanstack/react-query';
import { useNavigate } from 'react-router';
import type { RunAccepted } from '../../../src/contract/run.ts';
import { post, url } from '../../api/client.ts';
import { useChange } from '../../api/queries.ts';

/** Scans one repo, or with null every enabled one, and opens the run. */
export function useScan(projectId: string): UseMutationResult<RunAccepted, Error, string | null> {
  const navigate = useNavigate();
  return useChange(
    (repo: string | null) => post<RunAccepted>(url`/projects/${projectId}/scan` + (repo ? url`?repo=${repo}` : '')),
    ({ run_id }) => navigate(url`/runs/${run_id}`),
  );
}
