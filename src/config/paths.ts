import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** Absolute paths of what the state directory holds. */
export interface StatePaths {
  stateDir: string;
  configFile: string;
  tokenFile: string;
  lockFile: string;
  database: string;
  advisories: string;
  repos: string;
  sources: string;
  bundles: string;
  runs: string;
  cache: string;
}

export function statePaths(options: { stateDir?: string; config?: string } = {}): StatePaths {
  const stateDir = resolve(options.stateDir ?? envPaths('assayer', { suffix: '' }).data);
  return {
    stateDir,
    configFile: resolve(options.config ?? join(stateDir, 'assayer.toml')),
    tokenFile: join(stateDir, 'auth_token'),
    lockFile: join(stateDir, 'daemon.lock'),
    database: join(stateDir, 'assayer.db'),
    advisories: join(stateDir, 'advisories.db'),
    repos: join(stateDir, 'repos'),
    sources: join(stateDir, 'sources'),
    bundles: join(stateDir, 'bundles'),
    runs: join(stateDir, 'runs'),
    cache: join(stateDir, 'cache'),
  };
}
