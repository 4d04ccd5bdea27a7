import { type ReactNode, useState } from 'react';
import type { Project } from '../../../src/contract/project.ts';
import { call, post, url } from '../../api/client.ts';
import { queryClient, useChange } from '../../api/queries.ts';
import { Button, Form, TextField } from '../../components/forms.tsx';
import { Problem } from '../../components/states.tsx';

/** Creates a project, or edits the one given. Only what was typed is sent, so an older tab overwrites nothing else. */
export function ProjectForm({ project, onDone }: { project?: Project; onDone(project: Project): unknown }): ReactNode {
  const [name, setName] = useState<string>();
  const [description, setDescription] = useState<string>();
  const body = { name, description: description === '' ? null : description };
  const save = useChange(
    () =>
      project
        ? call<Project>(url`/projects/${project.id}`, { method: 'PATCH', body })
        : post<Project>('/projects', body),
    async (saved) => {
      queryClient.setQueryData([url`/projects/${saved.id}`], saved);
      await onDone(saved);
      setName(undefined);
      setDescription(undefined);
    },
  );
  return (
    <Form onSubmit={save.mutate}>
      <TextField label="Project name" required value={name ?? project?.name ?? ''} onChange={setName} />
      <TextField
        label="Description (optional)"
        rows={project && 3}
        value={description ?? project?.description ?? ''}
        onChange={setDescription}
      />
      <Problem of={save} />
      <div className="row end">
        <Button type="submit" look="primary" busy={save.isPending}>
          {project ? 'Save' : 'Create the project'}
        </Button>
      </div>
    </Form>
  );
}
