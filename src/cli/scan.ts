import { resolve } from 'node:path';
import { deliverReport } from './deliver-report.ts';
import type { EngineFlags, ReportFlags } from './flags.ts';
import { checkOutput } from './output.ts';
import { runLocalScan } from './run-local-scan.ts';

interface ScanFlags extends ReportFlags, EngineFlags {
  baseline?: string;
  since?: string;
}

export async function scan(paths: string[], flags: ScanFlags): Promise<void> {
  const { baseline, since, includeQuarantine, output } = flags;
  if (
    output !== undefined &&
    [baseline, ...paths].some((path) => path !== undefined && resolve(path) === resolve(output))
  ) {
    throw new Error(`--output would overwrite ${output}, which this scan reads. Name another file.`);
  }
  checkOutput(flags);
  await deliverReport(await runLocalScan({ paths, baseline, since, includeQuarantine }, flags), flags);
}
