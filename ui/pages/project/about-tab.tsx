import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Project } from '../../../src/contract/project.ts';
import { call, url } from '../../api/client.ts';
import { queryClient, useChange } from '../../api/queries.ts';
import { Confirm } from '../../components/dialog.tsx';
import { Button, Form, TextField } from '../../components/forms.tsx';
import { Card } from '../../components/page.tsx';
import { Problem } from '../../components/states.tsx';
import { toast } from '../../components/toast.tsx';

export function AboutTab({ project }: { project: Project }): ReactNode {
  const navigate = useNavigate();
  const path = url`/projects/${project.id}`;
  const [description, setDescription] = useState(project.description ?? '');
  const [isDeleting, setIsDeleting] = useState(false);
  const save = useChange(
    () => call(path, { method: 'PATCH', body: { description: description || null } }),
    () => toast('The description is saved.'),
  );
  const remove = async (): Promise<void> => {
    await call(path, { method: 'DELETE' });
    queryClient.removeQueries({ predicate: ({ queryKey }) => String(queryKey[0]).includes(project.id) });
    await navigate('/projects');
  };
  return (
    <>
      <Card title="About">
        <Form onSubmit={save.mutate}>
          <TextField label="Description" rows={3} value={description} onChange={setDescription} />
          <Problem of={save} />
          <div className="row spread">
            <small>
              Its id, for the API and the webhook: <code>{project.id}</code>
            </small>
            <Button type="submit" busy={save.isPending}>
              Save
            </Button>
          </div>
        </Form>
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
