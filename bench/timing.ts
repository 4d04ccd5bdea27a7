// Times whole processes, on copies of a checkout.
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { basename } from 'node:path';

export interface Sample {
  seconds: number;
  processorSeconds: number;
  peakMegabytes: number;
}

/** Has the process write its use of resources to descriptor 3 as it ends. */
const REPORT_PEAK = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`)}`;

export function time(command: string, args: string[], cwd: string): Sample {
  const start = performance.now();
  const { status, stderr, output } = spawnSync(command, args, {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    maxBuffer: 1 << 30,
    timeout: 600_000,
  });
  const seconds = (performance.now() - start) / 1000;
  // Many scanners exit 1 when they find something.
  if (status !== 0 && !(command === 'sh' && status === 1)) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  const {
    maxRSS = 0,
    userCPUTime = 0,
    systemCPUTime = 0,
  } = JSON.parse(output[3]?.toString() || '{}') as Partial<NodeJS.ResourceUsage>;
  return { seconds, processorSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMegabytes: maxRSS / 1024 };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** Runs Node, and notes its peak memory too. */
export const timeNode = (args: string[], cwd: string): Sample =>
  time(process.execPath, ['--import', REPORT_PEAK, ...args], cwd);

export function copyCheckout(checkout: string, to: string): void {
  cpSync(checkout, to, { recursive: true, verbatimSymlinks: true, filter: (path) => basename(path) !== '.git' });
}
