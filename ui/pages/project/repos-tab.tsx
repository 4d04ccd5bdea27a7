import { PlusIcon, RepoIcon } from '@primer/octicons-react';
import { type ReactNode, useState } from 'react';
import type { Repo } from '../../../src/contract/repo.ts';
import { call, url } from '../../api/client.ts';
import { useApi, useOverview } from '../../api/queries.ts';
import { Badge } from '../../components/badges.tsx';
import { Confirm, Dialog } from '../../components/dialog.tsx';
import { Button } from '../../components/forms.tsx';
import { Card } from '../../components/page.tsx';
import { Empty, Loaded, Problem } from '../../components/states.tsx';
import { Table } from '../../components/table.tsx';
import { LastRun, RepoFindings } from '../overview/repo-cells.tsx';
import { RepoForm } from './repo-form.tsx';
import { useScan } from './scan.ts';

export function ReposTab({ projectId }: { projectId: string }): ReactNode {
  const repos = useApi<Repo[]>(url`/projects/${projectId}/repos`);
  const standings = new Map(useOverview(projectId).data?.repos.map((standing) => [standing.repo, standing]));
  const scan = useScan(projectId);
  const [editing, setEditing] = useState<{ repo?: Repo }>();
  const [removing, setRemoving] = useState<Repo>();
  const add = (
    <Button look="small" icon={PlusIcon} onClick={() => setEditing({})}>
      Add a repo
    </Button>
  );
  const cell = (Cell: typeof LastRun) => (repo: Repo) => {
    const standing = standings.get(repo.name);
    return standing && <Cell standing={standing} />;
  };
  return (
    <>
      <Problem of={scan} />
      <Card title="Repos" actions={add} flush>
        <Loaded query={repos}>
          {(rows) =>
            rows.length === 0 ? (
              <Empty icon={RepoIcon} title="No repos yet">
                Add a folder or a git URL. With several repos, flows between them are found too.
              </Empty>
            ) : (
              <Table
                label="repos"
                rows={rows}
                columns={{
                  repo: (repo) => (
                    <>
                      <span className="row tight">
                        <b>{repo.name}</b>
                        {repo.branch && <Badge>{repo.branch}</Badge>}
                        {!repo.enabled && <Badge tone="warn">Left out of scans</Badge>}
                      </span>
                      <small className="mono">{repo.source_url_or_path}</small>
                    </>
                  ),
                  'open findings': cell(RepoFindings),
                  'last run': cell(LastRun),
                  actions: (repo) => (
                    <span className="row tight nowrap">
                      <Button
                        look="small"
                        aria-label={`Scan ${repo.name}`}
                        busy={scan.isPending && scan.variables === repo.name}
                        onClick={() => scan.mutate(repo.name)}
                      >
                        Scan
                      </Button>
                      <Button look="small" aria-label={`Edit ${repo.name}`} onClick={() => setEditing({ repo })}>
                        Edit
                      </Button>
                      <Button look="small" aria-label={`Remove ${repo.name}`} onClick={() => setRemoving(repo)}>
                        Remove
                      </Button>
                    </span>
                  ),
                }}
              />
            )
          }
        </Loaded>
      </Card>
      {editing && (
        <Dialog title={editing.repo ? `Edit ${editing.repo.name}` : 'Add a repo'} onClose={() => setEditing(undefined)}>
          <RepoForm projectId={projectId} repo={editing.repo} onDone={() => setEditing(undefined)} />
        </Dialog>
      )}
      {removing && (
        <Confirm
          title={`Remove ${removing.name}?`}
          verb="Remove the repo"
          act={() => call(url`/projects/${projectId}/repos/${removing.name}`, { method: 'DELETE' })}
          onClose={() => setRemoving(undefined)}
        >
          Its findings and their triage are deleted for good. Your own folder is not touched.
        </Confirm>
      )}
    </>
  );
}
