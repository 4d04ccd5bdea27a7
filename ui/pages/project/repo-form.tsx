import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Repo, RepoProbe, RepoSource, SourceKind } from '../../../src/contract/repo.ts';
import { call, post, url } from '../../api/client.ts';
import { useApi, useChange } from '../../api/queries.ts';
import { Button, CheckField, Form, SelectField, TextField } from '../../components/forms.tsx';
import { Notice, Problem } from '../../components/states.tsx';
import { inWords } from '../../lib/field-names.ts';

type Kind = Exclude<SourceKind, 'local'>;

const KINDS: Record<Kind, string> = {
  'local-path': 'A folder on the daemon’s machine',
  git: 'A git URL',
  github: 'GitHub',
  gitlab: 'GitLab',
};
const PLACES: Record<Kind, { label: string; placeholder: string }> = {
  'local-path': { label: 'Folder', placeholder: '~/code/shop' },
  git: { label: 'URL', placeholder: 'git@git.example.com:team/shop.git' },
  github: { label: 'Repository', placeholder: 'owner/name' },
  gitlab: { label: 'Repository', placeholder: 'owner/name' },
};

function nameFrom(source: string): string {
  const last =
    source
      .trim()
      .split(/[\\/:]/)
      .findLast(Boolean) ?? '';
  return last
    .replace(/\.git$/, '')
    .replace(/[^\w.-]+/g, '-')
    .replace(/^[^a-z\d]+/i, '')
    .slice(0, 100);
}

/** Adds a repo, or edits the one given. */
export function RepoForm({
  projectId,
  repo,
  onDone,
}: {
  projectId: string;
  repo?: Repo;
  onDone(repo: Repo): void;
}): ReactNode {
  const [kind, setKind] = useState<Kind>(!repo || repo.source_kind === 'local' ? 'local-path' : repo.source_kind);
  const [place, setPlace] = useState(repo?.source_url_or_path ?? '');
  const [typedName, setTypedName] = useState<string>();
  const [branch, setBranch] = useState(repo?.branch ?? '');
  const [authRef, setAuthRef] = useState(repo?.auth_ref ?? '');
  const [isEnabled, setIsEnabled] = useState(repo?.enabled ?? true);
  const [scansHistory, setScansHistory] = useState(repo?.scan_history ?? false);
  const [isOwner, setIsOwner] = useState(repo !== undefined);
  const repos = url`/projects/${projectId}/repos`;
  const existing = useApi<Repo[]>(repos).data;
  const isLocal = kind === 'local-path';
  const name = typedName ?? nameFrom(place);
  const source: RepoSource = {
    source_kind: kind,
    source_url_or_path: place,
    branch: branch || null,
    auth_ref: (!isLocal && authRef) || null,
  };

  const probe = useMutation({ mutationFn: (probed: RepoSource) => post<RepoProbe>(`${repos}/test`, probed) });
  const isProbed = JSON.stringify(probe.variables) === JSON.stringify(source);
  const isChanged =
    !repo || place !== repo.source_url_or_path || source.branch !== repo.branch || source.auth_ref !== repo.auth_ref;
  const save = useChange(
    async (unchecked: boolean) => {
      if (isChanged && !unchecked && !(await probe.mutateAsync(source)).ok) return undefined;
      if (repo)
        return call<Repo>(repos + url`/${repo.name}`, {
          method: 'PATCH',
          // Only what was changed here, so that an older tab does not undo a newer save.
          body: Object.fromEntries(
            Object.entries({ ...source, enabled: isEnabled, scan_history: scansHistory }).filter(
              ([field, value]) => value !== repo[field as keyof Repo],
            ),
          ),
        });
      // The API would take it as an update of that repo.
      if (existing?.some((other) => other.name === name))
        throw new Error(`This project already has a repo named “${name}”. Choose another name.`);
      return post<Repo>(repos, { ...source, name, i_own_this: isOwner, scan_history: scansHistory });
    },
    (saved) => saved && onDone(saved),
  );
  return (
    <Form onSubmit={() => save.mutate(false)}>
      <SelectField label="Source" options={KINDS} value={kind} onChange={setKind} />
      <TextField {...PLACES[kind]} code required value={place} onChange={setPlace} />
      <div className="columns">
        {!repo && <TextField label="Repo name" required value={name} onChange={setTypedName} />}
        <TextField
          label="Branch (optional)"
          placeholder={isLocal ? 'Whichever it is on' : 'The default branch'}
          value={branch}
          onChange={setBranch}
        />
      </div>
      {!isLocal && (
        <TextField
          label="Token (optional)"
          code
          placeholder="env:GIT_TOKEN"
          hint="Names a variable of the daemon. Do not paste the token itself."
          value={authRef}
          onChange={setAuthRef}
        />
      )}
      <CheckField label="Search past commits for secrets" value={scansHistory} onChange={setScansHistory} />
      {repo ? (
        <CheckField label="Include it in scans of the project" value={isEnabled} onChange={setIsEnabled} />
      ) : (
        <CheckField label="I own this code, or may test it" required value={isOwner} onChange={setIsOwner} />
      )}
      {isProbed && probe.data && (
        <Notice tone={probe.data.ok ? 'good' : 'bad'}>
          {inWords(probe.data.message)}
          {probe.data.on_disk_git_remote && (
            <>
              {' '}
              Its remote is <code>{probe.data.on_disk_git_remote}</code>.
            </>
          )}
        </Notice>
      )}
      {isProbed && !save.error && <Problem of={probe} />}
      <Problem of={save} />
      <div className="row end">
        {/* A remote may be down for now. */}
        {!isLocal && isProbed && probe.data?.ok === false && (
          <Button
            busy={save.isPending}
            onClick={(event) => event.currentTarget.form?.reportValidity() && save.mutate(true)}
          >
            Save it anyway
          </Button>
        )}
        <Button disabled={place.trim() === ''} busy={probe.isPending} onClick={() => probe.mutate(source)}>
          Test the source
        </Button>
        <Button type="submit" look="primary" busy={save.isPending}>
          {repo ? 'Save' : 'Add the repo'}
        </Button>
      </div>
    </Form>
  );
}
