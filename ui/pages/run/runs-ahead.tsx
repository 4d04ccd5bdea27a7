import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Run } from '../../../src/contract/run.ts';
import { url } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';

/** Why a run waits: a project's runs go one at a time. `otherwise` is said when none of them is ahead of it. */
export function RunsAhead({
  projectId,
  before,
  otherwise,
}: {
  projectId: string;
  before: number;
  otherwise: string;
}): ReactNode {
  const runs = useApi<Run[]>('/runs?status=Running').data ?? [];
  const first = runs.findLast(({ project_id, started_at }) => project_id === projectId && started_at < before);
  if (!first) return otherwise;
  return (
    <>
      A project’s runs go one at a time, so this waits for{' '}
      <Link to={url`/runs/${first.id}`}>the {first.kind.toLowerCase()} that is under way</Link>.
    </>
  );
}
