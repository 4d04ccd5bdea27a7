import { PlusIcon, ProjectIcon } from '@primer/octicons-react';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import type { RepoOverview } from '../../../src/contract/overview.ts';
import type { SeverityCounts } from '../../../src/contract/summary.ts';
import { url } from '../../api/client.ts';
import { useOverview, useProjects } from '../../api/queries.ts';
import { Dialog } from '../../components/dialog.tsx';
import { FindingsAsRead } from '../../components/findings-as-read.tsx';
import { Button } from '../../components/forms.tsx';
import { Card, Page } from '../../components/page.tsx';
import { Empty, Loaded } from '../../components/states.tsx';
import { Table } from '../../components/table.tsx';
import { Time } from '../../components/time.tsx';
import { count, figure, SEVERITIES, totalOf } from '../../lib/words.ts';
import { ProjectForm } from './project-form.tsx';

function OpenFindings({ repos }: { repos: RepoOverview[] }): ReactNode {
  const sums = SEVERITIES.map((severity) => [severity, repos.reduce((sum, { open }) => sum + open[severity], 0)]);
  const readings = repos.flatMap(({ reading }) => reading ?? []);
  const extents = new Set(repos.map(({ reading }) => reading?.extent));
  const extent = extents.size > 1 ? 'part' : readings[0]?.extent;
  const unscanned = repos.length - readings.length;
  const unread = readings.filter((reading) => reading.extent !== 'whole').length;
  return (
    <>
      <FindingsAsRead
        counts={Object.fromEntries(sums) as SeverityCounts}
        extent={extent}
        setAside={repos.reduce((sum, repo) => sum + repo.set_aside, 0)}
        quarantined={repos.reduce((sum, repo) => sum + repo.quarantined, 0)}
      />
      {unscanned > 0 && readings.length > 0 && <small>{count(unscanned, 'repo')} not scanned</small>}
      {unread > 0 && <small>{count(unread, 'repo')} not read in full</small>}
    </>
  );
}

function ProjectTable({ repos, create }: { repos: RepoOverview[]; create: ReactNode }): ReactNode {
  const byProject = Map.groupBy(repos, (repo) => repo.project_id);
  return (
    <Loaded query={useProjects()}>
      {(projects) =>
        projects.length === 0 ? (
          <Empty icon={ProjectIcon} title="No projects yet" action={create}>
            A project groups the repos of one product, with how to reach it when it runs.
          </Empty>
        ) : (
          <Table
            label="projects"
            rows={projects.map((project) => ({ ...project, repos: byProject.get(project.id) ?? [] }))}
            columns={{
              project: ({ id, name, description }) => (
                <>
                  <Link to={url`/projects/${id}`}>{name}</Link>
                  <small>{description}</small>
                </>
              ),
              repos: (project) => project.repos.length,
              'open findings': (project) => <OpenFindings repos={project.repos} />,
              verified: (project) => figure(project.repos.reduce((sum, { verified }) => sum + totalOf(verified), 0)),
              'last run': (project) => {
                const at = Math.max(0, ...project.repos.map((repo) => repo.last_run?.started_at ?? 0));
                return at ? <Time at={at} /> : <span className="muted">Never</span>;
              },
            }}
          />
        )
      }
    </Loaded>
  );
}

export function ProjectsPage(): ReactNode {
  const navigate = useNavigate();
  const [isCreating, setIsCreating] = useState(false);
  const open = (): void => setIsCreating(true);
  return (
    <Page
      title="Projects"
      actions={
        <Button look="primary" icon={PlusIcon} onClick={open}>
          New project
        </Button>
      }
    >
      <Card flush>
        <Loaded query={useOverview()}>
          {({ repos }) => <ProjectTable repos={repos} create={<Button onClick={open}>Create the first</Button>} />}
        </Loaded>
      </Card>
      {isCreating && (
        <Dialog title="New project" onClose={() => setIsCreating(false)}>
          <ProjectForm onDone={({ id }) => navigate(url`/projects/${id}`)} />
        </Dialog>
      )}
    </Page>
  );
}
