import { BeakerIcon, PlayIcon, UploadIcon } from '@primer/octicons-react';
import { Activity, type ReactNode, useState } from 'react';
import { Link, useParams } from 'react-router';
import type { ModelDraft } from '../../../src/contract/ai.ts';
import type { Project } from '../../../src/contract/project.ts';
import type { Repo } from '../../../src/contract/repo.ts';
import { url } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Button } from '../../components/forms.tsx';
import { Page, Tabs } from '../../components/page.tsx';
import { Loaded, Problem } from '../../components/states.tsx';
import { RunList } from '../runs/runs-page.tsx';
import { AboutTab } from './about-tab.tsx';
import { DraftsTab } from './drafts-tab.tsx';
import { ImportDialog } from './import-dialog.tsx';
import { PentestDialog } from './pentest-dialog.tsx';
import { ProfileTab } from './profile-tab.tsx';
import { ReposTab } from './repos-tab.tsx';
import { useScan } from './scan.ts';

function ProjectView({ project, tab }: { project: Project; tab: string }): ReactNode {
  const base = url`/projects/${project.id}`;
  const scan = useScan(project.id);
  const repos = useApi<Repo[]>(`${base}/repos`).data;
  const hasNoRepo = repos?.some((repo) => repo.enabled) === false;
  const drafts = useApi<ModelDraft[]>(`${base}/model-drafts`).data ?? [];
  const [isImporting, setIsImporting] = useState(false);
  const [isPentesting, setIsPentesting] = useState(false);
  const [hasOpenedProfile, setHasOpenedProfile] = useState(false);
  if (tab === 'profile' && !hasOpenedProfile) setHasOpenedProfile(true);
  const [hasUnsavedProfile, setHasUnsavedProfile] = useState(false);
  const views: Record<string, ReactNode> = {
    profile: null,
    models: <DraftsTab drafts={drafts} />,
    settings: <AboutTab project={project} />,
  };
  return (
    <Page
      title={project.name}
      trail={[['Projects', '/projects']]}
      lead={project.description}
      actions={
        <>
          <Link className="button" to={url`/findings?project_id=${project.id}`}>
            Findings
          </Link>
          <Button icon={UploadIcon} disabled={!repos?.length} onClick={() => setIsImporting(true)}>
            Import…
          </Button>
          <Button icon={BeakerIcon} disabled={hasNoRepo} onClick={() => setIsPentesting(true)}>
            Pentest…
          </Button>
          <Button
            look="primary"
            icon={PlayIcon}
            disabled={hasNoRepo}
            busy={scan.isPending}
            onClick={() => scan.mutate(null)}
          >
            Scan
          </Button>
        </>
      }
    >
      <Problem of={scan} />
      <Tabs
        base={base}
        tabs={{
          '': 'Repos and runs',
          profile: 'Launch profile',
          ...(drafts.length > 0 && { models: 'Drafted models' }),
          settings: 'Settings',
        }}
      />
      {/* It lives on behind the other tabs, with whatever is half typed. */}
      {hasOpenedProfile && (
        <Activity mode={tab === 'profile' ? 'visible' : 'hidden'}>
          <ProfileTab project={project} onUnsaved={setHasUnsavedProfile} />
        </Activity>
      )}
      {Object.hasOwn(views, tab) ? (
        views[tab]
      ) : (
        <>
          <ReposTab projectId={project.id} />
          <RunList title="Runs" projectId={project.id} />
        </>
      )}
      {isImporting && repos && (
        <ImportDialog projectId={project.id} repos={repos} onClose={() => setIsImporting(false)} />
      )}
      {isPentesting && (
        <PentestDialog project={project} hasUnsavedProfile={hasUnsavedProfile} onClose={() => setIsPentesting(false)} />
      )}
    </Page>
  );
}

export function ProjectPage(): ReactNode {
  const { id = '', tab = '' } = useParams();
  return (
    <Loaded query={useApi<Project>(url`/projects/${id}`)}>
      {(project) => <ProjectView project={project} tab={tab} />}
    </Loaded>
  );
}
