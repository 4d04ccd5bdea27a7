import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { Project } from '../../../src/contract/project.ts';
import type { Repo } from '../../../src/contract/repo.ts';
import type { SetupStatus } from '../../../src/contract/setup.ts';
import { url } from '../../api/client.ts';
import { refresh, useApi, useProjects } from '../../api/queries.ts';
import { Brand } from '../../components/brand.tsx';
import { Button } from '../../components/forms.tsx';
import { Card, Facts, useTitle } from '../../components/page.tsx';
import { Loaded, Problem } from '../../components/states.tsx';
import { Steps } from '../../components/steps.tsx';
import { Advisories } from '../dependencies/advisories.tsx';
import { RepoForm } from '../project/repo-form.tsx';
import { useScan } from '../project/scan.ts';
import { ProjectForm } from '../projects/project-form.tsx';
import { SetupForm } from '../settings/setup-form.tsx';

const STEPS = [
  {
    name: 'Checks',
    title: 'Welcome to Assayer',
    lead: 'It finds flaws in your source, then proves them on your running app. First, a look at this machine.',
  },
  {
    name: 'Project',
    title: 'Name your first project',
    lead: 'A project is one product: the repos that make it, and how to reach it when it runs.',
  },
  { name: 'Repo', title: 'Add a repo', lead: 'A folder on this machine is read where it is, and never written to.' },
  {
    name: 'Scan',
    title: 'Ready to scan',
    lead: 'A scan reads the source only. To prove what it finds, start a pentest from the project’s page.',
  },
];

function FirstScan({ project, repo }: { project: Project; repo: Repo }): ReactNode {
  const scan = useScan(project.id);
  return (
    <>
      <Facts facts={{ Project: project.name, Repo: repo.name, Source: <code>{repo.source_url_or_path}</code> }} />
      <Advisories />
      <Problem of={scan} />
      <div className="row end">
        <Button look="primary" busy={scan.isPending} onClick={() => scan.mutate(null)}>
          Start the scan
        </Button>
      </div>
    </>
  );
}

/** Its place is in the address, so that a reload keeps it. */
export function WizardPage(): ReactNode {
  useTitle('Set up');
  const [params, setParams] = useSearchParams();
  const [projectId, repoName] = [params.get('project'), params.get('repo')];
  const setup = useApi<SetupStatus>('/setup/status');
  const projects = useProjects();
  const project = projects.data?.find(({ id }) => id === projectId);
  const repos = useApi<Repo[]>(project ? url`/projects/${project.id}/repos` : null);
  const repo = repos.data?.find(({ name }) => name === repoName);
  const wanted = Math.max(
    0,
    STEPS.findIndex(({ name }) => name === params.get('step')),
  );
  const step = Math.min(wanted, repo ? 3 : project ? 2 : 1);
  const goTo = (next: number, made: Record<string, string> = {}): void =>
    setParams({ ...Object.fromEntries(params), ...made, step: STEPS[next]?.name ?? '' }, { replace: true });
  const goOnWith = async (next: number, made: Record<string, string>): Promise<void> => {
    await refresh((path) => path.startsWith('/projects'));
    goTo(next, made);
  };
  const steps = [
    () => (
      <Loaded query={setup}>{(status) => <SetupForm status={status} verb="Continue" onDone={() => goTo(1)} />}</Loaded>
    ),
    () => <ProjectForm project={project} onDone={({ id }) => goOnWith(2, { project: id })} />,
    () => project && <RepoForm projectId={project.id} repo={repo} onDone={({ name }) => goOnWith(3, { repo: name })} />,
    () => project && repo && <FirstScan project={project} repo={repo} />,
  ];
  return (
    <main className="solo">
      <div className="row spread">
        <Brand />
        <Steps label="Setup" names={STEPS.map(({ name }) => name)} current={step} />
      </div>
      <Card>
        <Loaded query={project ? repos : (projects as UseQueryResult<unknown>)}>
          {() => (
            <>
              <div className="stack tight" aria-live="polite">
                <h1>{STEPS[step]?.title}</h1>
                <p className="muted">{STEPS[step]?.lead}</p>
              </div>
              {steps[step]?.()}
            </>
          )}
        </Loaded>
      </Card>
      {step > 0 && (
        <div className="row spread">
          <Button onClick={() => goTo(step - 1)}>Back</Button>
          <Link to="/projects">Do the rest later</Link>
        </div>
      )}
    </main>
  );
}
