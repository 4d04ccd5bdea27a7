import { SearchIcon } from '@primer/octicons-react';
import type { ReactNode } from 'react';
import { Link, Navigate, Route, Routes } from 'react-router';
import type { SetupStatus } from '../../src/contract/setup.ts';
import { token } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { Page } from '../components/page.tsx';
import { Empty } from '../components/states.tsx';
import { useStore } from '../lib/store.ts';
import { ChainPage, ChainsPage } from '../pages/chains/chains-page.tsx';
import { DependenciesPage } from '../pages/dependencies/dependencies-page.tsx';
import { FindingPage } from '../pages/finding/finding-page.tsx';
import { FindingsPage } from '../pages/findings/findings-page.tsx';
import { OverviewPage } from '../pages/overview/overview-page.tsx';
import { ProjectPage } from '../pages/project/project-page.tsx';
import { ProjectsPage } from '../pages/projects/projects-page.tsx';
import { QuarantinePage } from '../pages/quarantine/quarantine-page.tsx';
import { RunPage } from '../pages/run/run-page.tsx';
import { RunsPage } from '../pages/runs/runs-page.tsx';
import { SettingsPage } from '../pages/settings/settings-page.tsx';
import { SignInPage } from '../pages/sign-in/sign-in-page.tsx';
import { TracePage } from '../pages/trace/trace-page.tsx';
import { WizardPage } from '../pages/wizard/wizard-page.tsx';
import { Layout } from './layout.tsx';

/** An install that already has findings, as the demo does, shows them even while setup is pending. */
function Home(): ReactNode {
  const setup = useApi<SetupStatus>('/setup/status');
  const projects = useApi<unknown[]>('/projects');
  const isNew = setup.data?.complete === false && projects.data?.length === 0;
  return isNew ? <Navigate to="/setup" replace /> : <OverviewPage />;
}

function NoSuchPage(): ReactNode {
  return (
    <Page title="Not found">
      <Empty
        icon={SearchIcon}
        title="There is no page at this address"
        action={<Link to="/">Go to the overview</Link>}
      />
    </Page>
  );
}

/** A new first segment also goes in SECTIONS of src/api/ui.ts, so that its address can be opened directly. */
export function App(): ReactNode {
  const bearer = useStore(token);
  if (bearer === null) return <SignInPage />;
  return (
    <Routes>
      <Route path="setup" element={<WizardPage />} />
      <Route element={<Layout token={bearer} />}>
        <Route index element={<Home />} />
        <Route path="projects" element={<ProjectsPage />} />
        <Route path="projects/:id/:tab?" element={<ProjectPage />} />
        <Route path="runs" element={<RunsPage />} />
        <Route path="runs/:id/:tab?" element={<RunPage />} />
        <Route path="findings" element={<FindingsPage />} />
        <Route path="findings/:id" element={<FindingPage />} />
        <Route path="dependencies" element={<DependenciesPage />} />
        <Route path="chains" element={<ChainsPage />} />
        <Route path="chains/:id" element={<ChainPage />} />
        <Route path="quarantine" element={<QuarantinePage />} />
        <Route path="traces/:id" element={<TracePage />} />
        <Route path="settings" element={<SettingsPage />} />
        <Route path="*" element={<NoSuchPage />} />
      </Route>
    </Routes>
  );
}
