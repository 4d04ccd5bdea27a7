import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Project } from '../../../src/contract/project.ts';
import type { Repo } from '../../../src/contract/repo.ts';
import type { SetupStatus } from '../../../src/contract/setup.ts';
import { useApi } from '../../api/queries.ts';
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

export function WizardPage(): ReactNode {
  useTitle('Set up');
  const setup = useApi<SetupStatus>('/setup/status');
  const [isChecked, setIsChecked] = useState(false);
  const [project, setProject] = useState<Project>();
  const [repo, setRepo] = useState<Repo>();
  const step = [isChecked, project, repo].filter(Boolean).length;
  return (
    <main className="solo">
      <div className="row spread">
        <Brand />
        <Steps label="Setup" names={STEPS.map(({ name }) => name)} current={step} />
      </div>
      <Card>
        <div className="stack tight" aria-live="polite">
          <h1>{STEPS[step]?.title}</h1>
          <p className="muted">{STEPS[step]?.lead}</p>
        </div>
        {!isChecked && (
          <Loaded query={setup}>
            {(status) => <SetupForm status={status} verb="Continue" onDone={() => setIsChecked(true)} />}
          </Loaded>
        )}
        {isChecked && !project && <ProjectForm onDone={setProject} />}
        {project && !repo && <RepoForm projectId={project.id} onDone={setRepo} />}
        {project && repo && <FirstScan project={project} repo={repo} />}
      </Card>
      {isChecked && <Link to="/projects">Do the rest later</Link>}
    </main>
  );
}
