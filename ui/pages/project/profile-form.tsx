import type { ReactNode } from 'react';
import { SelectField } from '../../components/forms.tsx';
import { Card } from '../../components/page.tsx';
import { fieldsOf, textOf } from './profile-draft.ts';
import { Amount, Lines, Pairs, type Part, Text } from './profile-fields.tsx';
import { RolesEditor } from './roles-editor.tsx';

const MODES: Record<string, string> = {
  running: 'It is already running',
  commands: 'Start it with commands',
  compose: 'Start it with Docker Compose',
};

function partOf({ fields, onChange }: Part, name: string): Part {
  return { fields: fieldsOf(fields[name]), onChange: (next) => onChange({ ...fields, [name]: next }) };
}

export function ProfileForm({ profile }: { profile: Part }): ReactNode {
  const launch = partOf(profile, 'launch');
  const limits = partOf(profile, 'limits');
  const mode = textOf(launch.fields.mode) || 'running';
  return (
    <>
      <Card title="The app">
        <div className="columns">
          <Text of={profile} name="target_base_url" label="Base URL" placeholder="http://127.0.0.1:3000" />
          <SelectField
            label="How it comes up"
            options={MODES}
            value={mode}
            onChange={(next) => launch.onChange({ ...launch.fields, mode: next })}
          />
          <Text of={launch} name="health" label="Health path (optional)" placeholder="/healthz" />
        </div>
        {mode !== 'running' && (
          <>
            <div className="columns">
              {mode === 'commands' ? (
                <Text of={launch} name="start" label="Start command" placeholder="npm start" required />
              ) : (
                <Text of={launch} name="compose_file" label="Compose file (optional)" placeholder="compose.yaml" />
              )}
              <Text
                of={launch}
                name="repo"
                label="Repo to start"
                hint="Commands run in a copy of it. Needed when there are several."
              />
            </div>
            <div className="columns">
              <Lines of={launch} name="build" label="Build commands" placeholder="npm ci" />
              <Pairs of={launch} name="env" label="Environment" placeholder="PORT=3000" />
            </div>
          </>
        )}
        <div className="columns">
          <Lines
            of={launch}
            name="seed"
            label="Seed commands"
            hint="Run before the tests, one a line. On an app that is already up, only with state-changing probes."
          />
          <Lines of={launch} name="reset" label="Reset commands" hint="Run after probes that change data." />
        </div>
      </Card>
      <RolesEditor profile={profile} />
      <Card title="Scope and limits">
        <div className="columns">
          <Lines of={profile} name="targets" label="Further origins" placeholder="http://127.0.0.1:4001" />
          <Lines of={profile} name="exclude" label="Paths never to request" placeholder="/admin/**" />
          <Lines
            of={profile}
            name="read_only"
            label="Paths that only read"
            hint="Safe mode tests these even where the source does not show it."
          />
          <Lines of={profile} name="openapi" label="OpenAPI descriptions" placeholder="repo:docs/openapi.yaml" />
          <Lines of={profile} name="seeds" label="HAR or Postman seeds" placeholder="repo:e2e/assayer.har" />
        </div>
        <div className="columns">
          <Amount of={limits} name="max_requests" label="Requests in a run" placeholder="5000" />
          <Amount of={limits} name="requests_per_second" label="Requests a second" placeholder="50" />
        </div>
        <small>
          An origin that is not on loopback must also be in <code>[pentest] allowed_origins</code> in the config file.
        </small>
      </Card>
    </>
  );
}
