import { LightBulbIcon } from '@primer/octicons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import type { LaunchReadiness, ProfileSuggestion, ReadinessCheck } from '../../../src/contract/profile.ts';
import type { Project } from '../../../src/contract/project.ts';
import { call, post, url } from '../../api/client.ts';
import { queryClient, refresh, useApi } from '../../api/queries.ts';
import { Button, Form } from '../../components/forms.tsx';
import { Card } from '../../components/page.tsx';
import { PlannedCommands } from '../../components/planned-commands.tsx';
import { Loaded, Notice, Problem } from '../../components/states.tsx';
import { toast } from '../../components/toast.tsx';
import { inWords } from '../../lib/field-names.ts';
import { readKept, useKept } from '../../lib/store.ts';
import { type Fields, fieldsOf, listOf, parseFields, textOf, withField } from './profile-draft.ts';
import { ParsedField } from './profile-fields.tsx';
import { ProfileForm } from './profile-form.tsx';

function draftOf(baseUrl: string | null, config: unknown): Fields {
  const fields = fieldsOf(config);
  return withField(fields, 'target_base_url', baseUrl ?? fields.target_base_url);
}

const storedProfileOf = ({ target_base_url, env_config_json }: Project): string =>
  JSON.stringify(draftOf(target_base_url, JSON.parse(env_config_json ?? 'null')));

/** Unsaved work, and the stored profile that it began from. */
interface Edit {
  base: string;
  draft: Fields;
}

export function ProfileTab({
  project,
  onUnsaved,
}: {
  project: Project;
  onUnsaved(isUnsaved: boolean): void;
}): ReactNode {
  const path = url`/projects/${project.id}`;
  const stored = storedProfileOf(project);
  const [edit, setEdit] = useKept<Edit>(`profile.${project.id}`);
  const draft: Fields = edit?.draft ?? JSON.parse(stored);
  const setDraft = (next: Fields): void => setEdit({ base: edit?.base ?? stored, draft: next });
  const isOvertaken = edit !== undefined && edit.base !== stored;
  const [asJson, setAsJson] = useState(false);
  // Fields keep their typed text, so they start afresh when the whole draft is replaced.
  const [replacements, setReplacements] = useState(0);
  const replace = (next: Fields): void => {
    setDraft(next);
    setReplacements((sofar) => sofar + 1);
  };
  const [shown, setShown] = useState(stored);
  if (!edit && shown !== stored) {
    setShown(stored);
    setReplacements(replacements + 1);
  }
  useEffect(() => {
    onUnsaved(edit !== undefined);
    return () => onUnsaved(false);
  }, [edit, onUnsaved]);
  const readiness = useApi<LaunchReadiness>(`${path}/readiness`);
  const check = useMutation({ mutationFn: () => post<ReadinessCheck>(`${path}/readiness`) });
  const suggest = useMutation({
    mutationFn: () => call<ProfileSuggestion>(`${path}/profile-suggestion`),
    onSuccess({ target_base_url, env_config }) {
      // Roles and seeds that are there already hold what no draft can know.
      const own = ['roles', 'seeds'].filter((key) => listOf(draft[key]).length > 0).map((key) => [key, draft[key]]);
      replace({ ...draft, ...draftOf(target_base_url, env_config), ...Object.fromEntries(own) });
      toast('The suggestion is in the form. Nothing is saved yet.', () => replace(draft));
    },
  });
  // The user may type on while a save is under way.
  const newestDraft = (): Fields => readKept<Edit>(`profile.${project.id}`)?.draft ?? draft;
  const save = useMutation({
    async mutationFn() {
      if (isOvertaken) return;
      const { target_base_url = null, ...env_config } = draft;
      const body = { target_base_url, env_config, if_updated_at: project.updated_at };
      try {
        const saved = await call<Project>(path, { method: 'PATCH', body });
        setShown(storedProfileOf(saved));
        setEdit({ base: storedProfileOf(saved), draft: newestDraft() });
        queryClient.setQueryData([path], saved);
        check.reset();
      } finally {
        await refresh((other) => other.startsWith('/projects'));
      }
      if (JSON.stringify(newestDraft()) === JSON.stringify(draft)) setEdit(undefined);
    },
  });
  const discard = (): void => {
    setEdit(undefined);
    setReplacements(replacements + 1);
    save.reset();
  };
  const roleNames = listOf(draft.roles).map((role) => textOf(fieldsOf(role).name));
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
            {isOvertaken && !save.isPending ? (
              <>
                <Notice tone="warn">
                  The profile was saved elsewhere while you were editing it. Choose which to keep.
                </Notice>
                <Button onClick={discard}>Load the saved one</Button>
                <Button
                  onClick={() => {
                    setEdit({ base: stored, draft });
                    save.reset();
                  }}
                >
                  Keep my version
                </Button>
              </>
            ) : edit ? (
              <>
                <Notice>There are unsaved changes. This tab keeps them until you save or discard them.</Notice>
                <Button onClick={discard}>Discard the changes</Button>
              </>
            ) : (
              <Loaded query={readiness}>
                {({ problem, commands }) =>
                  problem ? (
                    <Notice tone="warn">{inWords(problem, roleNames)}</Notice>
                  ) : (
                    <>
                      {!check.data && (
                        <Notice>The profile is valid. The app and its logins have not been tried.</Notice>
                      )}
                      {check.data?.steps.map(({ role, passed, detail }) => (
                        <Notice key={role} tone={passed ? 'good' : 'bad'}>
                          {detail}
                        </Notice>
                      ))}
                      <PlannedCommands commands={commands.filter((each) => !each.only_with_writes)} />
                      <Problem of={check} />
                      <Button busy={check.isPending} onClick={() => check.mutate()}>
                        Try the app and logins
                      </Button>
                    </>
                  )
                }
              </Loaded>
            )}
            <Problem of={save} />
            <Button type="submit" look="primary" busy={save.isPending} disabled={isOvertaken && !save.isPending}>
              Save
            </Button>
            <Button onClick={(event) => (!asJson || event.currentTarget.form?.reportValidity()) && setAsJson(!asJson)}>
              {asJson ? 'Edit as a form' : 'Edit as JSON'}
            </Button>
          </Card>
          <Card title="Suggestion">
            <p className="muted">
              Drawn from the repos’ manifests and the latest scan. No command runs until you save it and start a
              pentest.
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
