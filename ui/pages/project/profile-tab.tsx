import { LightBulbIcon } from '@primer/octicons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { ProfileSuggestion, Readiness } from '../../../src/contract/profile.ts';
import type { Project } from '../../../src/contract/project.ts';
import { call, url } from '../../api/client.ts';
import { refresh, useApi } from '../../api/queries.ts';
import { Button, Form } from '../../components/forms.tsx';
import { Card } from '../../components/page.tsx';
import { Loaded, Notice, Problem } from '../../components/states.tsx';
import { toast } from '../../components/toast.tsx';
import { type Fields, fieldsOf, parseFields, withField } from './profile-draft.ts';
import { ParsedField } from './profile-fields.tsx';
import { ProfileForm } from './profile-form.tsx';

function draftOf(baseUrl: string | null, config: unknown): Fields {
  const fields = fieldsOf(config);
  return withField(fields, 'target_base_url', baseUrl ?? fields.target_base_url);
}

export function ProfileTab({ project }: { project: Project }): ReactNode {
  const path = url`/projects/${project.id}`;
  const [saved, setSaved] = useState(() =>
    draftOf(project.target_base_url, JSON.parse(project.env_config_json ?? 'null')),
  );
  const [draft, setDraft] = useState(saved);
  const [asJson, setAsJson] = useState(false);
  // Fields keep their typed text, so they start afresh when the whole draft is replaced.
  const [replacements, setReplacements] = useState(0);
  const replace = (next: Fields): void => {
    setDraft(next);
    setReplacements((sofar) => sofar + 1);
  };
  const readiness = useApi<Readiness>(`${path}/readiness`);
  const suggest = useMutation({
    mutationFn: () => call<ProfileSuggestion>(`${path}/profile-suggestion`),
    onSuccess({ target_base_url, env_config }) {
      replace({ ...draft, ...draftOf(target_base_url, env_config) });
      toast('The suggestion is in the form. Nothing is saved yet.', () => replace(draft));
    },
  });
  const save = useMutation({
    async mutationFn() {
      const { target_base_url = null, ...env_config } = draft;
      await call(path, { method: 'PATCH', body: { target_base_url, env_config } });
      await refresh((other) => other.startsWith('/projects'));
      setSaved(draft);
    },
  });
  return (
    <Form onSubmit={save.mutate}>
      <div className="with-aside">
        <div className="stack" key={replacements}>
          {asJson ? (
            <Card title="The whole profile">
              <ParsedField
                label="Profile as JSON"
                rows={12}
                hint="Includes what the form has no field for, such as a role’s “owns”."
                initial={JSON.stringify(draft, null, 2)}
                accept={(text) => setDraft(parseFields(text))}
              />
            </Card>
          ) : (
            <ProfileForm profile={{ fields: draft, onChange: setDraft }} />
          )}
        </div>
        <div className="stack pinned">
          <Card title="Readiness">
            {draft !== saved ? (
              <Notice>There are unsaved changes.</Notice>
            ) : (
              <Loaded query={readiness}>
                {({ problem }) => (
                  <Notice tone={problem ? 'warn' : 'good'}>
                    {problem ?? 'Ready for a pentest. The app and its logins are tried when one starts.'}
                  </Notice>
                )}
              </Loaded>
            )}
            <Problem of={save} />
            <Button type="submit" look="primary" busy={save.isPending}>
              Save and check
            </Button>
            <Button onClick={(event) => (!asJson || event.currentTarget.form?.reportValidity()) && setAsJson(!asJson)}>
              {asJson ? 'Edit as a form' : 'Edit as JSON'}
            </Button>
          </Card>
          <Card title="Suggestion">
            <p className="muted">
              Drawn from the repos’ manifests. No command runs until you save it and start a pentest.
            </p>
            {suggest.data?.notes.map((note) => (
              <small key={note}>{note}</small>
            ))}
            <Problem of={suggest} />
            <Button icon={LightBulbIcon} busy={suggest.isPending} onClick={() => suggest.mutate()}>
              Suggest a profile
            </Button>
          </Card>
        </div>
      </div>
    </Form>
  );
}
