import { resolve } from 'node:path';
import { deliverReport } from './deliver-report.ts';
import type { EngineFlags, ReportFlags } from './flags.ts';
import { checkOutput } from './output.ts';
import { runLocalScan } from './run-local-scan.ts';

interface ScanFlags extends ReportFlags, EngineFlags {
  baseline?: string;
  since?: string;
  staged?: boolean;
  watch?: boolean;
}

export async function scan(paths: string[], flags: ScanFlags): Promise<void> {
  const { baseline, since, staged, includeQuarantine, output } = flags;
  if (
    output !== undefined &&
    [baseline, ...paths].some((path) => path !== undefined && resolve(path) === resolve(output))
  ) {
    throw new Error(`--output would overwrite ${output}, which this scan reads. Name another file.`);
  }
  checkOutput(flags);
  if (flags.watch) return (await import('./watch.ts')).watch({ paths, baseline, since }, flags);
  await deliverReport(await runLocalScan({ paths, baseline, since, staged, includeQuarantine }, flags), flags);
}
