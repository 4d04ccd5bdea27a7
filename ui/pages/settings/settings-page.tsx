import type { ReactNode } from 'react';
import type { SetupStatus } from '../../../src/contract/setup.ts';
import { token } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { DownloadButton } from '../../components/download-button.tsx';
import { Button, CheckField, SelectField } from '../../components/forms.tsx';
import { Card, Facts, Page } from '../../components/page.tsx';
import { Loaded } from '../../components/states.tsx';
import { toast } from '../../components/toast.tsx';
import { shortcutsOff } from '../../lib/shortcuts.ts';
import { useStore } from '../../lib/store.ts';
import { theme } from '../../shell/theme.ts';
import { SetupForm } from './setup-form.tsx';

const THEMES: Record<string, string> = { system: 'As the system', light: 'Light', dark: 'Dark' };

export function SettingsPage(): ReactNode {
  const setup = useApi<SetupStatus>('/setup/status');
  const health = useApi<{ version: string }>('/health');
  return (
    <Page title="Settings">
      <div className="with-aside">
        <Card title="Sandbox and AI">
          <Loaded query={setup}>
            {(status) => <SetupForm status={status} verb="Save" onDone={() => toast('The settings are saved.')} />}
          </Loaded>
        </Card>
        <div className="stack">
          <Card title="This browser">
            <SelectField
              label="Theme"
              options={THEMES}
              value={useStore(theme) ?? 'system'}
              onChange={(name) => theme.set(name === 'system' ? null : name)}
            />
            <CheckField
              label="Keyboard shortcuts"
              value={!useStore(shortcutsOff)}
              onChange={(on) => shortcutsOff.set(on ? null : 'yes')}
            />
            <Button onClick={() => token.set(null)}>Sign out</Button>
          </Card>
          <Card title="This daemon">
            <Facts
              facts={{
                Version: health.data?.version,
                'Source goes': setup.data && (setup.data.source_code_destination ?? 'Nowhere'),
                'Config file': setup.data && <code>{setup.data.config_path}</code>,
              }}
            />
            <small>Schedules, the webhook and the origins that a pentest may reach are set in the config file.</small>
            <DownloadButton path="/openapi.json" name="assayer-openapi.json">
              API description
            </DownloadButton>
          </Card>
        </div>
      </div>
    </Page>
  );
}
