import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Project } from '../../../src/contract/project.ts';
import { call, url } from '../../api/client.ts';
import { queryClient } from '../../api/queries.ts';
import { Confirm } from '../../components/dialog.tsx';
import { Button } from '../../components/forms.tsx';
import { Card } from '../../components/page.tsx';
import { toast } from '../../components/toast.tsx';
import { ProjectForm } from '../projects/project-form.tsx';

export function AboutTab({ project }: { project: Project }): ReactNode {
  const navigate = useNavigate();
  const path = url`/projects/${project.id}`;
  const [isDeleting, setIsDeleting] = useState(false);
  const remove = async (): Promise<void> => {
    await call(path, { method: 'DELETE' });
    queryClient.removeQueries({ predicate: ({ queryKey }) => String(queryKey[0]).includes(project.id) });
    await navigate('/projects');
  };
  return (
    <>
      <Card title="About">
        <ProjectForm project={project} onDone={() => toast('The project is saved.')} />
        <small>
          Its id, for the API, the webhook and schedules, stays the same under a new name: <code>{project.id}</code>
        </small>
      </Card>
      <Card title="Delete this project">
        <div className="row spread">
          <p className="muted">This stops its runs, and removes them, its repos and its findings.</p>
          <Button look="danger" onClick={() => setIsDeleting(true)}>
            Delete…
          </Button>
        </div>
      </Card>
      {isDeleting && (
        <Confirm
          title={`Delete ${project.name}?`}
          verb="Delete the project"
          act={remove}
          onClose={() => setIsDeleting(false)}
        >
          Its runs, findings, triage and proofs are deleted for good. Your own folders are not touched.
        </Confirm>
      )}
    </>
  );
}
