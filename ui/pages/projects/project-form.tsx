import { type ReactNode, useState } from 'react';
import type { Project } from '../../../src/contract/project.ts';
import { post } from '../../api/client.ts';
import { useChange } from '../../api/queries.ts';
import { Button, Form, TextField } from '../../components/forms.tsx';
import { Problem } from '../../components/states.tsx';

export function ProjectForm({ onDone }: { onDone(project: Project): void }): ReactNode {
  const [name, setName] = useState('');
  const [description, setDescription] = useState('');
  const create = useChange(() => post<Project>('/projects', { name, description: description || null }), onDone);
  return (
    <Form onSubmit={create.mutate}>
      <TextField label="Project name" required value={name} onChange={setName} />
      <TextField label="Description (optional)" value={description} onChange={setDescription} />
      <Problem of={create} />
      <div className="row end">
        <Button type="submit" look="primary" busy={create.isPending}>
          Create the project
        </Button>
      </div>
    </Form>
  );
}
