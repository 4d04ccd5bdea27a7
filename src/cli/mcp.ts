import { once } from 'node:events';
import { type LiveSettings, Workbench } from '../app/assistant/workbench.ts';
import { serveMcp } from '../mcp/server.ts';
import type { EngineFlags } from './flags.ts';
import { type LiveFlags, liveSettingsOf } from './live-flags.ts';
import { scanOptionsOf } from './run-local-scan.ts';

export async function mcp(paths: string[], flags: EngineFlags & LiveFlags): Promise<void> {
  const { iOwnThis, target, profile, exploit, allowStateChanging } = flags;
  const wantsLive = [iOwnThis, target, profile, exploit, allowStateChanging].some((flag) => flag !== undefined);
  const live: LiveSettings | undefined = wantsLive ? await liveSettingsOf(flags) : undefined;
  const workbench = await Workbench.open(scanOptionsOf({ paths }, flags), live);
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal));
  await serveMcp(workbench, Promise.race([once(process.stdin, 'end'), ...signals]));
}
