import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { AiRuntime, SandboxBackend } from '../../../src/contract/runtimes.ts';
import type { DoctorReport, DoctorRequest, SetupStatus } from '../../../src/contract/setup.ts';
import { post } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import { Badge } from '../../components/badges.tsx';
import { Button, CheckField, Form, SelectField, TextField } from '../../components/forms.tsx';
import { Loaded, Notice, Problem } from '../../components/states.tsx';
import { labelOf } from '../../lib/words.ts';

const SANDBOXES: Record<SandboxBackend, string> = {
  auto: 'Automatic',
  bubblewrap: 'bubblewrap',
  gvisor: 'gVisor',
  podman: 'Podman',
  docker: 'Docker',
  process: 'Plain process (no isolation)',
};

const RUNTIMES: Record<AiRuntime, string> = {
  none: 'None: source stays here',
  'local-llm': 'A model server of your own',
  anthropic: 'Anthropic API',
  'claude-code': 'Claude Code',
  codex: 'Codex',
};

const SECRET_HINT = 'Kept in the OS keychain. Or give env:NAME, a variable of the daemon.';

function Checks({ report }: { report: DoctorReport }): ReactNode {
  return (
    <ul className="lines card" aria-label="Checks">
      {report.checks.map(({ name, passed, message }) => (
        <li key={name} className="row spread nowrap">
          <div className="stack tight">
            <b>{name.startsWith('ai-') ? 'AI' : labelOf(name.replace(/-dir$/, ' folder'))}</b>
            <small className="prose">{message}</small>
          </div>
          <Badge tone={passed ? 'good' : 'bad'}>{passed ? 'Passed' : 'Failed'}</Badge>
        </li>
      ))}
    </ul>
  );
}

export function SetupForm({ status, verb, onDone }: { status: SetupStatus; verb: string; onDone(): void }): ReactNode {
  // A field that was not touched follows the daemon, so that an older tab does not undo a newer save.
  const [sandbox = status.sandbox_backend, setSandbox] = useState<SetupStatus['sandbox_backend']>();
  const [runtime = status.ai_runtime, setRuntime] = useState<SetupStatus['ai_runtime']>();
  const [serverUrl = status.local_llm_url ?? '', setServerUrl] = useState<string>();
  const [secret, setSecret] = useState('');
  const [forgetsToken, setForgetsToken] = useState(false);
  const [isOwner, setIsOwner] = useState(status.complete);
  const settings: DoctorRequest = {
    sandbox_backend: sandbox,
    ai_runtime: runtime,
    ...(runtime === 'local-llm' && {
      local_llm_url: serverUrl,
      local_llm_token: secret || (forgetsToken ? null : undefined),
    }),
  };
  // Checked on request only: the doctor contacts the model server, which must not happen for a half-typed address.
  const [checked, setChecked] = useState({ settings, round: 0 });
  const doctor = useQuery({
    queryKey: ['/setup/doctor', checked],
    queryFn: () => post<DoctorReport>('/setup/doctor', checked.settings),
    staleTime: 'static',
    gcTime: 0,
  });
  const save = useMutation({
    async mutationFn() {
      await post('/setup', {
        ...settings,
        hosted_api_key: runtime === 'anthropic' ? secret : undefined,
        i_own_this: isOwner,
      });
      await refresh((path) => path === '/setup/status');
      for (const reset of [setSandbox, setRuntime, setServerUrl]) reset(undefined);
    },
    onSuccess: onDone,
  });
  const isCheckStale = JSON.stringify(checked.settings) !== JSON.stringify(settings);
  return (
    <Form onSubmit={save.mutate}>
      <div className="columns">
        <SelectField
          label="Sandbox"
          hint="Isolates the replay of a finding’s bundle, and the attack agent."
          options={SANDBOXES}
          value={sandbox}
          onChange={setSandbox}
        />
        <SelectField
          label="AI runtime"
          hint="Scans and pentests need none."
          options={RUNTIMES}
          value={runtime}
          onChange={(next) => {
            setRuntime(next);
            setSecret('');
          }}
        />
      </div>
      {runtime !== 'none' && (
        <Notice tone="warn">
          Scans will send pieces of your source to this runtime, and pentests some of your app’s replies, with the
          secrets that Assayer recognises masked. Each run has a cap in dollars and in tokens.
        </Notice>
      )}
      {runtime === 'local-llm' && (
        <div className="columns">
          <TextField
            label="API base"
            code
            required
            placeholder="http://127.0.0.1:8080/v1"
            value={serverUrl}
            onChange={setServerUrl}
          />
          <TextField
            label="Server token (optional)"
            type="password"
            hint={SECRET_HINT}
            value={secret}
            onChange={setSecret}
          />
        </div>
      )}
      {runtime === 'local-llm' && status.has_local_llm_token && !secret && (
        <CheckField label="Forget the stored token" value={forgetsToken} onChange={setForgetsToken} />
      )}
      {runtime === 'anthropic' && (
        <TextField label="API key" type="password" required hint={SECRET_HINT} value={secret} onChange={setSecret} />
      )}
      {isCheckStale ? (
        <Notice>These settings have not been checked yet.</Notice>
      ) : (
        <Loaded query={doctor}>{(report) => <Checks report={report} />}</Loaded>
      )}
      {!status.complete && (
        <CheckField
          label="I will scan and test only what I own or may test"
          required
          value={isOwner}
          onChange={setIsOwner}
        />
      )}
      <Problem of={save} />
      <div className="row end">
        <Button busy={doctor.isFetching} onClick={() => setChecked({ settings, round: checked.round + 1 })}>
          Run the checks
        </Button>
        <Button type="submit" look="primary" busy={save.isPending}>
          {verb}
        </Button>
      </div>
    </Form>
  );
}
