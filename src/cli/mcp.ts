import { once } from 'node:events';
import { type LiveSettings, Workbench } from '../app/assistant/workbench.ts';
import { serveMcp } from '../mcp/server.ts';
import { type EngineFlags, testChoiceOf } from './flags.ts';
import { type LiveFlags, liveSettingsOf } from './live-flags.ts';
import { cacheDirFor } from './run-local-scan.ts';

export async function mcp(paths: string[], flags: EngineFlags & LiveFlags): Promise<void> {
  const { iOwnThis, target, profile, exploit, allowStateChanging } = flags;
  const wantsLive = [iOwnThis, target, profile, exploit, allowStateChanging].some((flag) => flag !== undefined);
  const live: LiveSettings | undefined = wantsLive ? await liveSettingsOf(flags) : undefined;
  const settings = {
    paths,
    modelDirs: flags.models,
    tests: testChoiceOf(flags),
    jobs: flags.jobs,
    cacheDir: cacheDirFor(paths, flags),
  };
  const workbench = await Workbench.open(settings, live);
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal));
  await serveMcp(workbench, Promise.race([once(process.stdin, 'end'), ...signals]));
}
