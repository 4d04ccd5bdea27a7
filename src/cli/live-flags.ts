// The flags that name a running app, as `pentest` and `mcp` share them.
import { existsSync } from 'node:fs';
import type { LiveSettings } from '../app/assistant/workbench.ts';
import { loadConfig } from '../config/load.ts';
import { statePaths } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';

export interface LiveFlags {
  iOwnThis?: boolean;
  target?: string;
  profile?: string;
  exploit?: boolean;
  allowStateChanging?: boolean;
  dryRun?: boolean;
  research?: boolean;
  config?: string;
}

export function configOf({ config }: Pick<LiveFlags, 'config'>): Promise<Config> {
  if (config && !existsSync(config)) throw new Error(`Cannot read the config ${config}: no such file.`);
  return loadConfig(statePaths({ config }).configFile);
}

export async function liveSettingsOf(flags: LiveFlags): Promise<LiveSettings> {
  if (!flags.iOwnThis)
    throw new Error('A pentest sends probes to a running app. Confirm that it is yours with --i-own-this.');
  if (!flags.target && !flags.profile)
    throw new Error('Name the app with --target URL or --profile FILE. assayer pentest --suggest-profile drafts one.');
  if (flags.allowStateChanging && !flags.exploit) throw new Error('--allow-state-changing needs --exploit.');
  return {
    profileFile: flags.profile,
    targetUrl: flags.target,
    request: {
      exploit_mode_enabled: flags.exploit,
      allow_state_changing_live_probes: flags.allowStateChanging,
      exploit_dry_run: flags.dryRun,
      research_mode_enabled: flags.research,
    },
    config: await configOf(flags),
  };
}
